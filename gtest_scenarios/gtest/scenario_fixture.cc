#include "gtest_scenarios/gtest/scenario_fixture.h"

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/report/statistics_text.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell_expectation.h"
#include "gtest_scenarios/gtest/ctest_listing.h"
#include "gtest_scenarios/gtest/messages.h"
#include "gtest_scenarios/paired/two_builds.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/records.h"
#include "gtest_scenarios/runner/tally.h"
#include "gtest_scenarios/suite/machine.h"

namespace stackproof {

std::string_view ScenarioCase::test_name() const {
  if (kind == TestKind::kProfile) return "Profile";
  return kind == TestKind::kFlakiness ? "Flakiness" : "Compare";
}

size_t ScenarioCase::run_count() const {
  if (kind == TestKind::kCompare) return 2 * kRunsOfEachBuild;
  return kind == TestKind::kFlakiness ? static_cast<size_t>(settings.flakiness_runs.value_or(1))
                                      : 1;
}

void ScenarioTest::TestBody() {
  const ScenarioCase& test = GetParam();
  runs_ = SetFor(test.scenario);
  std::vector<RunRecord> runs;
  try {
    if (test.kind == TestKind::kCompare) {
      if (Prepare()) CompareWithBase();
    } else if (Prepare()) {
      // All runs first: analysis would take CPU from the workloads.
      runs = RunScenario(test.scenario, test.settings, *engine_, image_, test.test_name(),
                         test.run_count());
      if (std::ranges::none_of(runs, [](const RunRecord& run) { return run.folder.empty(); }))
        RecordRan(test.scenario, test.settings);
    }
  } catch (const std::exception& error) {
    // Messages of several lines are escaped by their authors.
    std::vector<std::string> lines;
    for (const std::string_view line : Split(error.what(), '\n')) lines.push_back(Printable(line));
    FailAt(test.scenario.expectation_file, Join(lines, "\n"));
  }
  if (runs.empty()) {
    // A comparison is no result of the scenario's, for the scoreboard or the suite's page.
    if (!HasFailure() || test.kind == TestKind::kCompare) return;
    ReportUnstarted();
  } else if (test.kind == TestKind::kFlakiness) {
    JudgeAll(runs);
  } else {
    Judge(runs.front());
  }
  Tally::OfThisProcess().Add(fmt::format("{}.{}", test.scenario.name, test.test_name()), runs_,
                             test.settings);
}

// It has no run folder, and without a page of its own the suite's page would miss a failure.
void ScenarioTest::ReportUnstarted() {
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  RunResult run;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (part.failed()) run.problems.emplace_back(part.message());
  }
  if (!IsInterrupted())
    RecordUnrun(GetParam().scenario, GetParam().settings, true, run.WhyBroken());
  runs_.Add(std::move(run));
  if (!IsInterrupted()) Print(PublishPage({&runs_, 1}, runs_.name, GetParam().settings));
}

void ScenarioTest::Skip(const std::string& reason) {
  if (GetParam().kind != TestKind::kCompare)
    RecordUnrun(GetParam().scenario, GetParam().settings, false, reason);
  const std::string text =
      Printable("scenario " + GetParam().scenario.name + " is skipped: " + reason);
  GTEST_MESSAGE_AT_(Printable(GetParam().scenario.config_file.string()).c_str(), 1, text.c_str(),
                    testing::TestPartResult::kSkip);
}

bool ScenarioTest::Prepare() {
  const Scenario& scenario = GetParam().scenario;
  const Settings& settings = GetParam().settings;
  if (IsInterrupted()) Fail("not run, because of an interrupt");
  // What is wrong with its files fails a scenario even where it would be skipped.
  if (GetParam().kind != TestKind::kCompare) RecordStart(scenario, settings);
  if (!scenario.defect.empty()) {
    FailAt(scenario.expectation_file, Printable(scenario.defect), scenario.defect_line);
    return false;
  }
  if (scenario.cell) {
    CheckCell(scenario);
    expectation_.path = scenario.expectation_file;
  } else {
    expectation_ = LoadExpectation(scenario.expectation_file);
    if (const auto& bug = scenario.config.known_bug) {
      WithContext(scenario.config_file.string(), [&] { SetKnownBug(*bug, expectation_); });
    }
  }
  ShowWarnings(scenario.config_file, scenario.config.warnings, settings.strict);
  if (HasFailure()) return false;

  ClaimCores();
  if (const auto unmet = UnmetRequirement(scenario, settings); !unmet.empty()) {
    Skip("it " + unmet);
    return false;
  }
  engine_ = ChooseEngine(scenario, settings);
  // A download goes into the image, if there is one. The host engine takes what is on PATH instead.
  const bool downloads = engine_->uses_images() || !scenario.has_dockerfile;
  if (const auto unmet = downloads ? UnmetDownloads(scenario) : ""; !unmet.empty()) {
    Skip("it " + unmet);
    return false;
  }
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

void ScenarioTest::Judge(const RunRecord& run) {
  const ScenarioCase& test = GetParam();

  RecordProperty("run_folder", Printable(run.folder.string()));
  RunResult result = ReportRun(run, test.scenario, expectation_, test.settings.strict);
  RecordProperty("verdict", std::string(NameOf(result.verdict())));
  ShowRun(result);
  runs_.Add(std::move(result));
}

void ScenarioTest::CompareWithBase() {
  const ScenarioCase& test = GetParam();
  if (const std::string why = WhyBaseIsNoOtherBuild(test.scenario, test.settings, image_);
      !why.empty()) {
    Skip(why);
    return;
  }
  const auto [comparison, folder] =
      CompareBuilds(test.scenario, expectation_, test.settings, *engine_);
  RecordProperty("run_folder", Printable(folder.string()));
  const std::string text = DescribeComparison(comparison) + Printable("runs: " + folder.string());
  if (comparison.verdict == Comparison::Verdict::kNoDifference) {
    Print(text);
  } else {
    FailAt(test.scenario.expectation_file, text);
  }
}

void ScenarioTest::JudgeAll(const std::vector<RunRecord>& runs) {
  const ScenarioCase& test = GetParam();
  const auto count = static_cast<int>(runs.size());
  int passed = 0;
  for (const RunRecord& run : runs) {
    RunResult result = ReportRun(run, test.scenario, expectation_, test.settings.strict);
    const bool failed = !result.passed();
    Say(fmt::format("run {} of {} {}: {}", runs_.runs.size() + 1, count,
                    failed                                 ? "FAILED"
                    : result.verdict() == Verdict::kPassed ? "passed"
                                                           : "showed its known bug",
                    run.folder.string()));
    ShowRun(result, !failed);
    passed += failed ? 0 : 1;
    runs_.Add(std::move(result));
  }
  RecordProperty("runs", count);
  RecordProperty("passed_runs", passed);
  const std::string summary =
      DescribeRuns(runs_) + "\n" + PublishPage({&runs_, 1}, runs_.name, test.settings);
  if (passed == count) {
    Print(summary);
  } else {
    FailAt(test.scenario.expectation_file, summary);
  }
}

}  // namespace stackproof
