#include "gtest_scenarios/gtest/scenario_fixture.h"

#include <algorithm>

#include "analysis/report/cell_summary.h"
#include "analysis/report/json_report.h"
#include "analysis/report/statistics_text.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/gtest/ctest_listing.h"
#include "gtest_scenarios/gtest/messages.h"
#include "gtest_scenarios/hunt/hunt.h"
#include "gtest_scenarios/pass/test_process.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/resume.h"
#include "gtest_scenarios/runner/run.h"
#include "gtest_scenarios/runner/tally.h"
#include "gtest_scenarios/runner/two_builds.h"

namespace stackproof {

std::string_view CaseTest::test_name() const {
  constexpr auto kNames =
      std::to_array<std::string_view>({"Profile", "Flakiness", "Compare", "Hunt"});
  return kNames.at(static_cast<size_t>(kind));
}

std::string CaseTest::gtest_name() const {
  return fmt::format("{}.{}", scenario->id.test, test_name());
}

size_t CaseTest::run_count() const {
  if (kind == TestKind::kCompare) return 2 * kRunsOfEachBuild;
  if (kind == TestKind::kFlakiness) return static_cast<size_t>(settings.flakiness_runs.value_or(1));
  return std::max<size_t>(SeedsOf(*scenario, settings).size(), 1);
}

void PrintTo(const CaseTest& test, std::ostream* out) {
  *out << "scenarios/" << Printable(test.scenario->id.scenario);
}

void ScenarioTest::TestBody() {
  const auto& [test, settings, kind, other_modes] = GetParam();
  const int64_t began_ns =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  runs_ = {test->id.scenario, test->id.description};
  std::optional<Recorder> recorder;
  try {
    if (IsInterrupted()) Fail("the test was not run, because stackproof was interrupted");
    if (GetParam().is_scored()) recorder.emplace(*test, settings, began_ns);
    if (const std::string unmet = Prepare(); !unmet.empty()) {
      if (recorder) recorder->Record({.reason = unmet});
      Skip("skipped", unmet);
    } else if (recorder && !HasFailure()) {
      RunAndShow(*recorder, began_ns);
    } else if (!HasFailure()) {
      kind == TestKind::kHunt ? HuntForFaults() : CompareWithBase();
    }
  } catch (const std::exception& error) {
    // Messages of several lines are escaped by their authors.
    std::vector<std::string> lines;
    for (const std::string_view line : Split(error.what(), '\n')) lines.push_back(Printable(line));
    FailAt(test->expectation_file, Join(lines, "\n"));
  }
  if (recorder && runs_.runs.empty() && HasFailure()) ReportUnstarted(*recorder);
  if (!runs_.runs.empty())
    Tally::OfThisProcess().Add(fmt::format("{}.{}", runs_.name, GetParam().test_name()), runs_,
                               settings);
}

// It has no run folder, and without a page of its own the suite's page would miss a failure.
void ScenarioTest::ReportUnstarted(const Recorder& recorder) {
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  RunResult run;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (part.failed()) run.problems.emplace_back(part.message());
  }
  runs_.Add(std::move(run));
  if (IsInterrupted()) return;
  recorder.Record(Decide(runs_.runs));
  PublishOwnPage();
}

void ScenarioTest::PublishOwnPage() {
  Tally::OfThisProcess().set_page(PublishPage({&runs_, 1}, runs_.name, GetParam().settings));
}

void ScenarioTest::Skip(std::string_view word, const std::string& reason) {
  const Case& test = *GetParam().scenario;
  const std::string text =
      Printable(fmt::format("scenario {} is {}: {}", test.id.scenario, word, reason));
  GTEST_MESSAGE_AT_(Printable(test.config_file.string()).c_str(), 1, text.c_str(),
                    testing::TestPartResult::kSkip);
}

std::string ScenarioTest::Prepare() {
  const Case& test = *GetParam().scenario;
  const Settings& settings = GetParam().settings;
  // What is wrong with its files fails a scenario even where it would be skipped.
  if (test.defect.empty()) {
    test.expectation({});
    ShowWarnings(test.config_file, test.warnings, settings.strict);
  } else {
    FailAt(test.expectation_file, Printable(test.defect), test.defect_line);
  }
  if (HasFailure()) return "";

  ClaimCores();
  if (const auto unmet = UnmetRequirement(test.plan, settings); !unmet.empty())
    return "it " + unmet;
  engine_ = ChooseEngine(test.plan, settings);
  KeepToCoresOf(*engine_);
  if (const auto unmet = engine_->MachineLack(test.plan, nullptr); !unmet.empty())
    return "it " + unmet;
  if (std::string refusal = engine_->Refusal(test.plan); !refusal.empty()) {
    if (settings.strict) Fail("{} (STACKPROOF_STRICT=1 makes this a failure)", refusal);
    return refusal;
  }
  std::error_code error;
  fs::create_directories(settings.data_folder(), error);
  if (error) Fail("{}: cannot create: {}", settings.data_folder().string(), error.message());
  try {
    image_ = engine_->Build(test.plan);
  } catch (const MissingPackages& missing) {
    return missing.what();
  }
  if (const auto unmet = engine_->MachineLack(test.plan, &image_); !unmet.empty())
    return "it " + unmet;
  RecordProperty("engine", engine_->name());
  return "";
}

void ScenarioTest::RunAndShow(const Recorder& recorder, int64_t began_ns) {
  const CaseTest& own = GetParam();
  const bool is_brief = own.kind == TestKind::kFlakiness;
  const Batch batch = {*own.scenario,
                       own.settings,
                       *engine_,
                       image_,
                       own.test_name(),
                       began_ns,
                       InputsOf(*own.scenario, own.settings, *engine_, image_)};
  const CellResult result = RunCase(batch, own.run_count(), [&](const RunResult& run) {
    if (is_brief)
      Say(fmt::format("run {} of {} {}: {}", runs_.runs.size() + 1, own.run_count(),
                      NameOf(run.outcome()), run.profiles_path));
    ShowRun(run, is_brief && !run.failed());
    runs_.Add(run);
  });
  recorder.Record(result, batch.inputs.of_verdict);
  RecordProperty(kOutcomeProperty, std::string(NameOf(result.outcome)));
  if (is_brief) {
    RecordProperty("runs", static_cast<int>(runs_.runs.size()));
    RecordProperty("passed_runs",
                   static_cast<int>(std::ranges::count_if(runs_.runs, &RunResult::passed)));
    const std::string summary = DescribeRuns(runs_);
    result.outcome == CellOutcome::kFails ? FailAt(own.scenario->expectation_file, summary)
                                          : Print(summary);
  } else {
    RecordProperty("run_folder", Printable(result.folder.string()));
    RecordProperty("verdict", std::string(VerdictOf(result.outcome)));
  }
  // Or the page of one run, which may have decided nothing, would stand for the test.
  if (is_brief || runs_.runs.size() > 1) {
    PublishOwnPage();
  } else if (!runs_.runs.empty()) {
    Tally::OfThisProcess().set_page(fs::path(runs_.runs.front().profiles_path) / kPageFileName);
  }
  if (result.outcome == CellOutcome::kUndecided) Skip("undecided", result.reason);
}

void ScenarioTest::HuntForFaults() {
  const auto& [test, settings, kind, other_modes] = GetParam();
  std::vector<Batch> cells = {{*test, settings, *engine_, image_, GetParam().test_name()}};
  for (const auto& other : other_modes) {
    std::string unmet = UnmetRequirement(other->plan, settings);
    if (unmet.empty()) unmet = engine_->MachineLack(other->plan, &image_);
    if (!unmet.empty()) {
      Say(fmt::format("the hunt skips the mode {}, because it {}", other->id.mode, unmet));
    } else {
      cells.push_back({*other, settings, *engine_, image_, GetParam().test_name()});
    }
  }
  const fs::path folder =
      Hunt(cells, [](const Catch& found) { FailAt(found.program, found.text); });
  RecordProperty("run_folder", Printable(folder.string()));
}

void ScenarioTest::CompareWithBase() {
  const auto& [test, settings, kind, other_modes] = GetParam();
  if (const std::string why = WhyBaseIsNoOtherBuild(*test, settings, image_); !why.empty()) {
    Skip("skipped", why);
    return;
  }
  const auto [comparison, folder] = CompareBuilds(*test, settings, *engine_);
  RecordProperty("run_folder", Printable(folder.string()));
  const std::string text = DescribeComparison(comparison) + Printable("runs: " + folder.string());
  if (comparison.passes()) {
    Print(text);
  } else {
    FailAt(test->expectation_file, text);
  }
}

}  // namespace stackproof
