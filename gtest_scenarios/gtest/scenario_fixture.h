// The bodies of NAME.Profile, NAME.Flakiness and NAME.Compare.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/run_reports.h"

namespace stackproof {

enum class TestKind : uint8_t { kProfile, kFlakiness, kCompare };

struct ScenarioCase {
  Scenario scenario;
  Settings settings;
  TestKind kind = TestKind::kProfile;

  std::string_view test_name() const;
  size_t run_count() const;
};

class ScenarioTest : public testing::TestWithParam<ScenarioCase> {
 public:
  void TestBody() override;

 private:
  // False if the test is skipped, or has failed, before anything ran.
  bool Prepare();
  void Skip(const std::string& reason);
  void ReportUnstarted();
  void Judge(const RunRecord& run);
  void JudgeAll(const std::vector<RunRecord>& runs);
  void CompareWithBase();

  InterruptScope interrupts_;
  Expectation expectation_;
  std::unique_ptr<Engine> engine_;
  Image image_;
  RunSet runs_;
};

}  // namespace stackproof
