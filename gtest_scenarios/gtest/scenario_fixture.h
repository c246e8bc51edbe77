// The bodies of NAME.Profile and NAME.Flakiness.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/run_reports.h"

namespace stackproof {

struct ScenarioCase {
  Scenario scenario;
  Settings settings;
  bool is_flakiness = false;

  std::string_view test_name() const { return is_flakiness ? "Flakiness" : "Profile"; }
  size_t run_count() const {
    return is_flakiness ? static_cast<size_t>(settings.flakiness_runs.value_or(1)) : 1;
  }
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

  InterruptScope interrupts_;
  Expectation expectation_;
  std::unique_ptr<Engine> engine_;
  Image image_;
  RunSet runs_;
};

}  // namespace stackproof
