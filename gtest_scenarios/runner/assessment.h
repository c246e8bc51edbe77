// What a finished run amounts to, as plain data that GoogleTest then reports.
#pragma once

#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/report/html/run_set.h"
#include "gtest_scenarios/runner/run.h"

namespace stackproof {

struct TestMessage {
  enum class Kind : uint8_t { kNote, kSuccess, kFailure };
  Kind kind = Kind::kNote;
  std::string text;  // Already escaped.
  fs::path file;     // For an assertion.
  size_t line = 1;
};

using TestMessages = std::vector<TestMessage>;

bool AnyFailed(const TestMessages& remarks);

// Notes, or failures if `strict`.
void AddWarnings(const fs::path& file, const std::vector<Warning>& warnings, bool strict,
                 TestMessages& remarks);

struct Assessment {
  TestMessages remarks;
  ReportedRun run;  // As the statistics and the page see it: a known bug in its band holds.
};

// An empty set, named after the scenario.
RunSet SetFor(const Scenario& scenario);

// Analyzes the run, and writes its captures and its reports into its folder.
Assessment Assess(const RunRecord& run, const Scenario& scenario, const Expectation& expectation,
                  bool strict);

}  // namespace stackproof
