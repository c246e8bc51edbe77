#include "gtest_scenarios/runner/run_reports.h"

#include <algorithm>
#include <set>

#include "analysis/assess/assess.h"
#include "analysis/capture/capture_files.h"
#include "analysis/formats/validation/validate.h"
#include "analysis/report/html/page.h"
#include "analysis/report/json_report.h"
#include "analysis/run/analyze.h"
#include "analysis/run/run_assertions.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell_expectation.h"
#include "gtest_scenarios/paired/overhead_verdict.h"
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

// Then its log has the cause, and no pattern of names would help.
bool LeftNoProfile(const Expectation& expectation, const RunFolder& folder) {
  return !expectation.blocks.empty() && WorkloadFailure(folder).empty() &&
         SelectedNames(expectation, folder).empty() &&
         std::ranges::all_of(folder.names(), [&](const std::string& name) {
           return folder.SignOfProfile(name).empty();
         });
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

RunResult JudgeFolder(const fs::path& path, const Scenario& scenario,
                      const Expectation& expectation, bool strict) {
  CellExpectation of_cell;
  if (scenario.cell) of_cell = WriteCellExpectation(scenario, path);
  const Expectation& judged_by = scenario.cell ? of_cell.expectation : expectation;
  const RunFolder folder(path);
  if (LeftNoProfile(judged_by, folder)) {
    return {.expectation_path = judged_by.path,
            .profiles_path = path.string(),
            .strict = strict,
            .problems = {fmt::format("{}, and left no profile\n{}\nits folder has: {}",
                                     HowItEnded(folder), DescribeLog(path / kOutputFileName),
                                     Printable(ListSome(folder.names())))}};
  }
  RunResult result = AssessRun(
      judged_by, folder,
      {.strict = strict,
       .draw_pictures = true,
       .audit = strict && (!scenario.cell || scenario.cell->owns_expectation) ? AuditUse::kDecides
                                                                              : AuditUse::kShown});
  result.notes.insert(result.notes.begin(), of_cell.notes.begin(), of_cell.notes.end());
  result.problems.insert(result.problems.begin(), of_cell.problems.begin(), of_cell.problems.end());
  NoteValidation(folder, result);
  // A cell's expectation is not its adapter's to write.
  if (!scenario.cell) WriteCaptures(expectation, folder);
  return result;
}

}  // namespace

RunSet SetFor(const Scenario& scenario) {
  return {.name = scenario.name, .description = scenario.config.description};
}

RunResult ReportRun(const RunRecord& run, const Scenario& scenario, const Expectation& expectation,
                    bool strict) {
  RunResult result = {
      .expectation_path = expectation.path, .profiles_path = run.folder.string(), .strict = strict};
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      result.problems.push_back("error: " + Printable(error.what()));
    }
  };
  if (run.failure.empty()) {
    attempt([&] {
      const auto judge = [&](const fs::path& folder) {
        return JudgeFolder(folder, scenario, expectation, strict);
      };
      result = run.has_pairs ? JudgePairs(run.folder, scenario, judge) : judge(run.folder);
    });
  } else {
    result.problems.push_back(run.failure);
  }
  if (run.folder.empty()) return result;
  if (result.profiler.name.empty())
    attempt([&] { result.profiler = ProfilerOf(RunFolder(run.folder)); });
  attempt([&] {
    WriteFile(Vacated(run.folder / kReportFileName),
              [&](std::ostream& out) { out << JsonReport(result, true); });
  });
  attempt([&] {
    RunSet set = SetFor(scenario);
    set.Add(result);
    WritePage({&set, 1}, Vacated(run.folder / kPageFileName));
  });
  return result;
}

}  // namespace stackproof
