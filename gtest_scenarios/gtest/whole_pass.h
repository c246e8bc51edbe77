// What --jobs and its fellow flags do in place of GoogleTest's own run.
#pragma once

#include "gtest_scenarios/gtest/scenario_fixture.h"
#include "gtest_scenarios/pass/flags.h"
#include "gtest_scenarios/pass/job.h"

namespace stackproof {

// Builds the images of `cases`, runs `jobs`, and returns the exit code. `arguments` are
// GoogleTest's, for each test's process.
int RunPass(const std::vector<CaseTest>& cases, std::vector<TestJob> jobs, PassFlags flags,
            const Settings& settings, std::span<const std::string> arguments);

}  // namespace stackproof
