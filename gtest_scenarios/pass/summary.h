// What a pass leaves once its tests have ended: pages, the scoreboard, and its exit code.
#pragma once

#include "gtest_scenarios/pass/test_process.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

std::string_view NameOf(JobResult::Status status);

// "12 s" or "3 min".
std::string RoughTime(double seconds);

// Writes the suite's page and the scoreboard into data/, prints the counts, and returns the exit
// code.
int Summarize(const std::vector<JobResult>& results, const Settings& settings);

}  // namespace stackproof
