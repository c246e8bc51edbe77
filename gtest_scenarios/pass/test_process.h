// One test of a pass, as a process of its own.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "gtest_scenarios/pass/job.h"

namespace stackproof {

// The property in which a test names its outcome.
inline constexpr const char* kOutcomeProperty = "outcome";

// With this flag, the test's process calls TellPass with the folder that follows.
inline constexpr std::string_view kResultFlag = "--stackproof_result=";
void TellPass(const testing::TestResult& result, const fs::path& page, const fs::path& folder);

struct JobResult {
  enum class Status : uint8_t { kPassed, kFailed, kUndecided, kSkipped, kStopped };

  TestJob job;
  Status status = Status::kStopped;
  double seconds = 0;
  std::string output;  // Empty if it was shown as it came.
  fs::path page;       // Its HTML report, if it has one.
  std::map<std::string, std::string> properties;
  std::vector<std::string> messages;  // Its failures, or why it was skipped.
};

// Starts this program again, on this thread's cores. `arguments` are GoogleTest's. Never throws.
JobResult RunJob(const TestJob& job, std::span<const std::string> arguments, bool shows_output);

}  // namespace stackproof
