// The bodies of NAME.Profile, NAME.Flakiness, NAME.Compare and NAME.Hunt.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/records.h"
#include "gtest_scenarios/runner/run_reports.h"

namespace stackproof {

enum class TestKind : uint8_t { kProfile, kFlakiness, kCompare, kHunt };

struct CaseTest {
  std::shared_ptr<const Case> scenario;
  Settings settings;
  TestKind kind = TestKind::kProfile;
  std::vector<std::shared_ptr<const Case>> other_modes;  // Which a hunt takes turns with.

  std::string_view test_name() const;
  std::string gtest_name() const;  // SUITE.TEST
  size_t run_count() const;
  // A comparison or a hunt is no result of the scenario's, for the scoreboard or the suite's page.
  bool is_scored() const { return kind == TestKind::kProfile || kind == TestKind::kFlakiness; }
};

// How GoogleTest shows the parameter.
void PrintTo(const CaseTest& test, std::ostream* out);

class ScenarioTest : public testing::TestWithParam<CaseTest> {
 public:
  void TestBody() override;

 private:
  // Returns why it cannot run here, or nothing. It may also have failed.
  std::string Prepare();
  void RunAndShow(const Recorder& recorder, int64_t began_ns);
  void ReportUnstarted(const Recorder& recorder);
  void PublishOwnPage();
  void CompareWithBase();
  void HuntForFaults();
  static void Skip(std::string_view word, const std::string& reason);

  InterruptScope interrupts_;
  std::unique_ptr<Engine> engine_;
  Image image_;
  RunSet runs_;
};

}  // namespace stackproof
