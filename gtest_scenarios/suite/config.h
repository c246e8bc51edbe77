// The keys of scenario.json, which it shares with behaviours and adapters. docs/scenarios.md says
// what each means.
#pragma once

#include "analysis/support/json_tree.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

void ReadCommonKeys(ObjectReader& keys, Case& test);
void ReadWorkloadKeys(ObjectReader& keys, Case& test);
void ReadProfilerKeys(ObjectReader& keys, Case& test);

// `known_bug` if there is one, and `intermittent` if one need not show in a run.
std::vector<std::string> LabelsFor(const std::vector<KnownBug>& bugs);

}  // namespace stackproof
