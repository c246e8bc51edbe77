// The results of a pass as one XML file, laid out as GoogleTest's own.
#pragma once

#include "gtest_scenarios/pass/test_process.h"

namespace stackproof {

void WriteJunit(const std::vector<JobResult>& results, const fs::path& path);

}  // namespace stackproof
