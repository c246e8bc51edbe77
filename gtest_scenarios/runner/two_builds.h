// NAME.Compare: a scenario in turns with and without the variables of STACKPROOF_BASE.
#pragma once

#include <string>

#include "analysis/statistics/comparison.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

inline constexpr size_t kRunsOfEachBuild = 5;

// Why the variables could make no difference to the scenario, whose image this is. Or nothing.
std::string WhyBaseIsNoOtherBuild(const Case& test, const Settings& settings, const Image& image);

struct BuildComparison {
  Comparison comparison;
  fs::path folder;  // It has base-N and head-N, and comparison.json.
};

// A build that fails, and an interrupt, are InputErrors.
BuildComparison CompareBuilds(const Case& head, const Settings& settings, Engine& engine);

}  // namespace stackproof
