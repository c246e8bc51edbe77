// Runs a paired case: the same work with and without its profiler, in balanced order.
#pragma once

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// Leaves each run in a folder of its own below `folder`, and overhead.json if all went well.
RunRecord RunPairs(const fs::path& folder, const RunPlan& baseline, const Batch& batch);

}  // namespace stackproof
