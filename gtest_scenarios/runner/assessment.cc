#include "gtest_scenarios/runner/assessment.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "analysis/capture/capture_files.h"
#include "analysis/formats/validation/validate.h"
#include "analysis/report/audit_text.h"
#include "analysis/report/html/page.h"
#include "analysis/report/json_report.h"
#include "analysis/report/text.h"
#include "analysis/run/analyze.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/known_bug.h"

namespace stackproof {
namespace {

using Kind = TestMessage::Kind;

constexpr std::string_view kReportFileName = "stackproof-report.json";

TestMessage RemarkOn(AssertionResult& check, const BlockResult& block_result,
                     const Scenario& scenario) {
  const std::optional<KnownBug>& bug = scenario.config.known_bug;
  if (bug && !block_result.excused) {
    if (auto remark = JudgeAsKnownBug(*bug, check, block_result)) return *remark;
  }
  if (check.holds() || block_result.excused) {
    return {check.holds() ? Kind::kSuccess : Kind::kNote,
            CheckLine(check, block_result.excused, StdoutWantsColor())};
  }
  // In GoogleTest's XML a failure stands alone, so it names its profile.
  std::string text = DescribeCheck(check);
  if (!block_result.files.empty()) {
    text += "\n        in " +
            Printable(block_result.requested_type + " of " + Join(block_result.files, " + "));
  }
  return {Kind::kFailure, text};
}

// Gives the run each check as the scenario judges it.
void AddVerdicts(const RunResult& run_result, const Scenario& scenario, Assessment& result) {
  TestMessages& remarks = result.remarks;
  const fs::path file = scenario.expectation_file();
  AddWarnings(file, run_result.warnings, run_result.strict, remarks);
  for (const std::string& error : run_result.errors) {
    remarks.push_back({Kind::kFailure, Printable(error), file});
  }
  result.run = RunOf(run_result);
  for (size_t i = 0; i < run_result.block_results.size(); ++i) {
    const BlockResult& block_result = run_result.block_results[i];
    remarks.push_back({Kind::kNote, DescribeBlock(block_result)});
    for (AssertionResult& check : result.run.verdict.run_result.block_results[i].checks) {
      remarks.push_back(RemarkOn(check, block_result, scenario));
      remarks.back().file = file;
      remarks.back().line = check.place.line;
    }
  }
}

// Findings are shown and fail nothing: the expectation says what the scenario is about.
void AddValidation(const RunResult& run_result, const RunFolder& folder, Assessment& result) {
  std::set<std::string> judged;
  for (const BlockResult& block_result : run_result.block_results) {
    for (const std::string& file : block_result.files) {
      // "NAME#2" is a record of NAME.
      const bool is_file = std::ranges::binary_search(folder.names(), file);
      judged.insert(is_file ? file : file.substr(0, file.rfind('#')));
    }
  }
  if (judged.empty()) return;
  std::vector<fs::path> paths;
  paths.reserve(judged.size());
  for (const std::string& name : judged) paths.push_back(folder.PathOf(name));
  const std::vector<Finding> findings = ValidateFiles(paths);
  if (findings.empty()) result.remarks.push_back({Kind::kNote, "validate: no findings"});
  for (const Finding& finding : findings) {
    const bool is_error = finding.severity == Finding::Severity::kError;
    const std::string text =
        Printable(fmt::format("validate: {}: {}: {}", is_error ? "error" : "warning",
                              fs::path(finding.file).filename().string(), finding.message));
    result.remarks.push_back({Kind::kNote, text});
    result.run.notes.push_back(text);
  }
}

void AddAudit(const Expectation& expectation, const RunFolder& folder, Assessment& result) {
  TestMessages& remarks = result.remarks;
  const AuditResult audit = RunAudit(expectation, folder);
  RequireAudit(audit, result.run);
  if (audit.Passed()) {
    remarks.push_back({Kind::kSuccess, "audit: " + AuditSummary(audit), expectation.path});
    return;
  }
  std::ostringstream text;
  WriteAuditText(audit, text);
  remarks.push_back({Kind::kFailure,
                     "audit: this expectation would pass a faulty profiler\n" + text.str(),
                     expectation.path});
}

void WriteReport(const RunResult& run_result, bool passed, const fs::path& folder) {
  const fs::path path = folder / kReportFileName;
  fs::remove(path);  // The workload may have left a link of this name.
  WriteFile(path, [&](std::ostream& out) { out << JsonReport(run_result, passed); });
}

void AddFailure(const std::string& text, const Scenario& scenario, Assessment& result) {
  result.remarks.push_back({Kind::kFailure, text, scenario.expectation_file()});
  result.run.problems.push_back(text);
}

void AssessProfiles(const fs::path& path, const Scenario& scenario, const Expectation& expectation,
                    bool strict, Assessment& result) {
  if (const auto& bug = scenario.config.known_bug) {
    result.remarks.push_back({Kind::kNote, "known bug: " + Printable(bug->why)});
  }
  const RunFolder folder(path);
  const RunResult run_result =
      Analyze(expectation, folder, {.strict = strict, .judge = {.draw_pictures = true}});
  AddVerdicts(run_result, scenario, result);
  AddValidation(run_result, folder, result);
  if (!scenario.config.known_bug && !expectation.blocks.empty() && !AnyFailed(result.remarks)) {
    if (strict) {
      AddAudit(expectation, folder, result);
    } else {
      AuditForPage(expectation, folder, result.run);
    }
  }
  WriteCaptures(expectation, folder);
  WriteReport(run_result, !AnyFailed(result.remarks), path);
}

void AddPage(const fs::path& folder, const Scenario& scenario, Assessment& result) {
  const fs::path path = folder / kPageFileName;
  RunSet set = SetFor(scenario);
  set.Add(result.run);
  fs::remove(path);  // The workload may have left a link of this name.
  WritePage({&set, 1}, path);
  result.remarks.push_back({Kind::kNote, Printable("report: " + path.string())});
}

}  // namespace

bool AnyFailed(const TestMessages& remarks) {
  return std::ranges::find(remarks, Kind::kFailure, &TestMessage::kind) != remarks.end();
}

void AddWarnings(const fs::path& file, const std::vector<Warning>& warnings, bool strict,
                 TestMessages& remarks) {
  for (const Warning& warning : warnings) {
    const std::string text = DescribeWarning(file.string(), warning);
    remarks.push_back({strict ? Kind::kFailure : Kind::kNote,
                       strict ? text + " (STACKPROOF_STRICT=1 makes this a failure)" : text, file,
                       warning.place.line});
  }
}

RunSet SetFor(const Scenario& scenario) {
  const auto& bug = scenario.config.known_bug;
  return {.name = scenario.name,
          .description = scenario.config.description + (bug ? " Known bug: " + bug->why : "")};
}

Assessment Assess(const RunRecord& run, const Scenario& scenario, const Expectation& expectation,
                  bool strict) {
  Assessment result = {.run = {.verdict = {.folder = run.folder.string()}}};
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      AddFailure(Printable(error.what()), scenario, result);
    }
    result.run.verdict.passed = !AnyFailed(result.remarks);
  };
  if (run.failure.empty()) {
    attempt([&] { AssessProfiles(run.folder, scenario, expectation, strict, result); });
    if (!result.run.verdict.passed) {
      result.remarks.push_back({Kind::kNote, DescribeLog(run.folder / kOutputFileName)});
    }
  } else {
    AddFailure(run.failure, scenario, result);
  }
  if (!run.folder.empty()) attempt([&] { AddPage(run.folder, scenario, result); });
  return result;
}

}  // namespace stackproof
