// Runs a paired cell: the same work with and without its adapter, in balanced order.
#pragma once

#include <string_view>

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// How the folders of the profiled runs end.
inline constexpr std::string_view kProfiledSuffix = "-with";

// Leaves each run in a folder of its own below `folder`, and overhead.json if all went well.
RunRecord RunPairs(const fs::path& folder, const Scenario& scenario, const Batch& batch);

}  // namespace stackproof
