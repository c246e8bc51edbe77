// What the scoreboard needs and no run folder can say: what an adapter offers, and what did not
// run.
#pragma once

#include <string>

#include "analysis/support/json_output.h"
#include "gtest_scenarios/suite/scenario.h"
#include "gtest_scenarios/suite/settings.h"

namespace stackproof {

// Null for a folder.
Json CellJson(const Scenario& scenario);

// Records are left out where data/ cannot be written to, which a run then says itself.
// Writes data/adapter-NAME.json for a cell. Until RecordRan, the scenario counts as not run, so
// that an earlier result does not stand for a test that was killed.
void RecordStart(const Scenario& scenario, const Settings& settings);
void RecordRan(const Scenario& scenario, const Settings& settings);
// Writes data/unrun-NAME.json.
void RecordUnrun(const Scenario& scenario, const Settings& settings, bool has_failed,
                 const std::string& reason);

}  // namespace stackproof
