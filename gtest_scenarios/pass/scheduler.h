// Runs tests side by side, each on cores of its own, and shows their progress.
#pragma once

#include "gtest_scenarios/pass/flags.h"
#include "gtest_scenarios/pass/test_process.h"

namespace stackproof {

// A result for each job, in no order. `arguments` are GoogleTest's.
std::vector<JobResult> RunJobs(std::vector<TestJob> jobs, const PassFlags& flags,
                               std::span<const std::string> arguments);

}  // namespace stackproof
