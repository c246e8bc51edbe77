#include "gtest_scenarios/runner/run_reports.h"

#include <algorithm>
#include <set>

#include "analysis/assess/assess.h"
#include "analysis/assess/breakage.h"
#include "analysis/capture/capture_files.h"
#include "analysis/formats/validation/validate.h"
#include "analysis/report/html/page.h"
#include "analysis/report/json_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/run_assertions.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

// An error has left the assertions unjudged. The rest are shown, and "valid" asserts on them.
void NoteValidation(const RunFolder& folder, RunResult& result) {
  const std::set<std::string> names(folder.names().begin(), folder.names().end());
  std::set<std::string> judged;
  for (const BlockResult& block : result.blocks) {
    // "NAME#2" is a record of NAME.
    for (const std::string& file : block.files)
      judged.insert(names.contains(file) ? file : file.substr(0, file.rfind('#')));
  }
  if (judged.empty()) return;
  const std::vector<Finding> findings = ValidateInRun(folder, {judged.begin(), judged.end()});
  if (findings.empty()) result.notes.emplace_back("validate: no findings");
  for (const Finding& finding : findings) {
    const bool is_error = finding.severity == Finding::Severity::kError;
    result.notes.push_back(fmt::format("validate: {}: {}: {}", is_error ? "error" : "warning",
                                       fs::path(finding.file).filename().string(),
                                       finding.message));
  }
}

// A behaviour that counts hangs and crashes exits with code 0 after them: see count-crashes.
std::string HowItEnded(const RunFolder& folder) {
  const TruthSum sum = TruthFiles(folder).Add(folder.truth_names());
  const auto count = [&](std::string_view key) {
    return static_cast<Real>(sum.usable().Find(key).value_or(0));
  };
  if (count("hangs") > 0) return "the workload hung and was stopped";
  return count("crashes") > 0 ? "the workload crashed" : "the run exited with code 0";
}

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
    broken.problems = {fmt::format("{}, and left no profile\n{}\nits folder has: {}",
                                   HowItEnded(folder), DescribeLog(run.folder / kOutputFileName),
                                   Printable(ListSome(folder.names())))};
    return broken;
  }
  RunResult result =
      AssessRun(expectation, folder,
                {.strict = occasion.strict, .draw_pictures = true, .audit = AuditUse::kShown});
  if (!expectation.is_paired) NoteValidation(folder, result);
  if (test.gets_captures) WriteCaptures(expectation, folder);
  return result;
}

}  // namespace

RunSet SetFor(const Case& test) {
  return {.name = test.id.scenario, .description = test.id.description};
}

RunResult ReportRun(const RunRecord& run, const Case& test, bool strict, bool has_pairs) {
  RunResult result = {.expectation_path = test.expectation_file,
                      .profiles_path = run.folder.string(),
                      .strict = strict};
  if (!run.failure.empty()) result.problems.push_back(run.failure);
  if (run.folder.empty()) return result;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      result.problems.push_back("error: " + Printable(error.what()));
    }
  };
  attempt([&] { result = JudgeRun(run, test, {run.folder, strict, has_pairs}); });
  if (result.profiler.name.empty())
    attempt([&] { result.profiler = ProfilerOf(RunFolder(run.folder)); });
  attempt([&] {
    WriteFile(Vacated(run.folder / kReportFileName),
              [&](std::ostream& out) { out << JsonReport(result, true); });
  });
  attempt([&] {
    RunSet set = SetFor(test);
    set.Add(result);
    WritePage({&set, 1}, Vacated(run.folder / kPageFileName));
  });
  return result;
}

}  // namespace stackproof
