// Has a finished run assessed, and leaves its captures and reports in its folder.
#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_set.h"
#include "gtest_scenarios/runner/run.h"

namespace stackproof {

// An empty set, named after the scenario.
RunSet SetFor(const Scenario& scenario);

// A cell makes its own expectation. Never throws: what goes wrong on the way is one of the result's
// problems.
RunResult ReportRun(const RunRecord& run, const Scenario& scenario, const Expectation& expectation,
                    bool strict);

}  // namespace stackproof
