#include "gtest_scenarios/gtest/scenario_fixture.h"

#include "analysis/expectation/parser.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/known_bug.h"
#include "gtest_scenarios/runner/tally.h"
#include "gtest_scenarios/suite/machine.h"

namespace stackproof {
namespace {

using Kind = TestMessage::Kind;

// Each assertion is one of GoogleTest's own, at its line of the user's file.
void Report(const TestMessage& remark, bool quiet = false) {
  if (remark.kind != Kind::kFailure && !quiet && !remark.text.empty()) Print(remark.text);
  if (remark.kind == Kind::kNote) return;
  using Result = testing::TestPartResult;
  GTEST_MESSAGE_AT_(remark.file.c_str(), static_cast<int>(remark.line), remark.text.c_str(),
                    remark.kind == Kind::kFailure ? Result::kNonFatalFailure : Result::kSuccess);
}

void FailAt(const fs::path& file, std::string text) {
  Report({Kind::kFailure, std::move(text), file});
}

}  // namespace

void ScenarioTest::TestBody() {
  const ScenarioCase& test = GetParam();
  runs_ = SetFor(test.scenario);
  bool is_ready = false;
  try {
    is_ready = Prepare();
  } catch (const std::exception& error) {
    // Messages of several lines are escaped by their authors.
    std::vector<std::string> lines;
    for (const std::string_view line : Split(error.what(), '\n')) lines.push_back(Printable(line));
    FailAt(test.scenario.expectation_file(), Join(lines, "\n"));
  }
  if (!is_ready) {
    if (!HasFailure()) return;
    ReportUnstarted();
  } else if (test.is_flakiness) {
    RunFlakiness(test.settings.flakiness_runs.value_or(1));
  } else {
    RunProfile();
  }
  Tally::OfThisProcess().Add(fmt::format("{}.{}", test.scenario.name, test.test_name()), runs_,
                             test.settings);
}

// It has no run folder, and without a page of its own the suite's page would miss a failure.
void ScenarioTest::ReportUnstarted() {
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  ReportedRun run;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (part.failed()) run.problems.emplace_back(part.message());
  }
  runs_.Add(std::move(run));
  if (!IsInterrupted()) Print(PublishPage({&runs_, 1}, runs_.name, GetParam().settings));
}

void ScenarioTest::Skip(const std::string& reason) {
  const std::string text = Printable(GetParam().scenario.name + " is skipped: " + reason);
  GTEST_MESSAGE_AT_(GetParam().scenario.config_file().c_str(), 1, text.c_str(),
                    testing::TestPartResult::kSkip);
}

bool ScenarioTest::Prepare() {
  const Scenario& scenario = GetParam().scenario;
  const Settings& settings = GetParam().settings;
  if (IsInterrupted()) Fail("not run, because of an interrupt");
  // What is wrong with its files fails a scenario even where it would be skipped.
  if (!scenario.defect.empty()) Fail("{}", scenario.defect);
  expectation_ = LoadExpectation(scenario.expectation_file());
  CheckKnownBugNames(scenario, expectation_);
  TestMessages warnings;
  AddWarnings(scenario.config_file(), scenario.config.warnings, settings.strict, warnings);
  for (const TestMessage& warning : warnings) Report(warning);
  if (HasFailure()) return false;

  if (const auto unmet = UnmetRequirement(scenario.config.requirements, settings); !unmet.empty()) {
    Skip("it " + unmet);
    return false;
  }
  engine_ = ChooseEngine(scenario, settings);
  if (const std::string refusal = engine_->Refusal(scenario); !refusal.empty()) {
    if (settings.strict) Fail("{} (STACKPROOF_STRICT=1 makes this a failure)", refusal);
    Skip(refusal);
    return false;
  }
  std::error_code error;
  fs::create_directories(settings.data_folder(), error);
  if (error) Fail("{}: cannot create: {}", settings.data_folder().string(), error.message());
  image_ = engine_->Build(scenario);
  RecordProperty("engine", engine_->name());
  return true;
}

void ScenarioTest::RunProfile() {
  const ScenarioCase& test = GetParam();
  const RunRecord run = RunOnce(test.scenario, test.settings, *engine_, image_);
  RecordProperty("run_folder", run.folder.string());
  Assessment assessment = Assess(run, test.scenario, expectation_, test.settings.strict);
  for (const TestMessage& remark : assessment.remarks) Report(remark);
  runs_.Add(std::move(assessment.run));
}

void ScenarioTest::RunFlakiness(int count) {
  const ScenarioCase& test = GetParam();
  // All runs first: analysis would take CPU from the workloads.
  const auto runs = RunRepeatedly(test.scenario, test.settings, *engine_, image_, count);
  int passed = 0;
  for (const RunRecord& run : runs) {
    Assessment assessment = Assess(run, test.scenario, expectation_, test.settings.strict);
    const bool failed = AnyFailed(assessment.remarks);
    Say(fmt::format("run {} of {} {}: {}", runs_.runs.size() + 1, count,
                    failed ? "FAILED" : "passed", run.folder.string()));
    for (const TestMessage& remark : assessment.remarks) Report(remark, !failed);
    passed += failed ? 0 : 1;
    runs_.Add(std::move(assessment.run));
  }
  RecordProperty("runs", count);
  RecordProperty("passed_runs", passed);
  const std::string summary =
      DescribeRuns(runs_) + "\n" + PublishPage({&runs_, 1}, runs_.name, test.settings);
  if (passed == count) {
    Print(summary);
  } else {
    FailAt(test.scenario.expectation_file(), summary);
  }
}

}  // namespace stackproof
