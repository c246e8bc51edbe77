#include "gtest_scenarios/runner/run_reports.h"

#include <fmt/format.h>

#include "analysis/assess/assess.h"
#include "analysis/assess/breakage.h"
#include "analysis/capture/capture_files.h"
#include "analysis/report/html/page.h"
#include "analysis/report/json_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/run_file.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

RunResult JudgeRun(const RunRecord& run, const Case& test, const Occasion& occasion) {
  const Expectation expectation = test.expectation(occasion);
  const RunFolder folder(run.folder);
  if (auto known = MatchBreakage(expectation, folder)) return *std::move(known);
  RunResult broken = {.expectation_path = expectation.path,
                      .profiles_path = run.folder.string(),
                      .strict = occasion.strict,
                      .problems = {run.failure}};
  if (!run.failure.empty()) return broken;
  if (!expectation.is_paired && LeftNoProfile(expectation, folder)) {
    // Its log has the cause, and no pattern of names would help.
    broken.problems = {fmt::format("{}, and left no profile\n{}\nthe run's folder contains: {}",
                                   HowItEnded(folder), DescribeLog(run.folder / kOutputFileName),
                                   Printable(ListSome(folder.names())))};
    return broken;
  }
  RunResult result = AssessRun(expectation, folder,
                               {.strict = occasion.strict,
                                .draw_pictures = true,
                                .audit = occasion.is_of_a_hunt ? AuditUse::kNone : AuditUse::kShown,
                                .validate = true});
  if (test.gets_captures) WriteCaptures(expectation, folder);
  return result;
}

}  // namespace

RunResult ReportRun(const RunRecord& run, const Case& test, Occasion occasion) {
  occasion.folder = run.folder;
  RunResult result = {.expectation_path = test.expectation_file,
                      .profiles_path = run.folder.string(),
                      .strict = occasion.strict};
  if (!run.failure.empty()) result.problems.push_back(run.failure);
  if (run.folder.empty()) return result;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      result.problems.push_back("error: " + Printable(error.what()));
    }
  };
  attempt([&] { result = JudgeRun(run, test, occasion); });
  if (result.profiler.name.empty())
    attempt([&] { result.profiler = ProfilerOf(RunFolder(run.folder)); });
  attempt([&] {
    WriteFile(Vacated(run.folder / kReportFileName),
              [&](std::ostream& out) { out << JsonReport(result, true); });
  });
  attempt([&] {
    RunSet set = {test.id.scenario, test.id.description};
    set.Add(result);
    WritePage({&set, 1}, Vacated(run.folder / kPageFileName));
  });
  return result;
}

}  // namespace stackproof
