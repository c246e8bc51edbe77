// A paired cell passes if every profile is sound, and its overhead is within its budget.
#pragma once

#include <functional>

#include "analysis/results/run_result.h"
#include "gtest_scenarios/suite/scenario.h"

namespace stackproof {

// `judge` gives the result of one profiled run. The one that shows the verdict stands for them all.
RunResult JudgePairs(const fs::path& folder, const Scenario& scenario,
                     const std::function<RunResult(const fs::path&)>& judge);

}  // namespace stackproof
