#include "analysis/scoreboard/migrate.h"

#include <cmath>

#include "analysis/report/overhead_report.h"
#include "analysis/report/profiler_json.h"
#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/records.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// A report does not say which assertions are coarse. Those of the behaviours had a wider margin.
constexpr int kWidestMeasuringMargin = 45;

void AddAssertion(const Json& check, CellResult& result, std::vector<std::string>& failures) {
  const std::string name = check.at(check.value("name", "").empty() ? "subject" : "name");
  if (check.at("outcome") != "holds")
    failures.push_back(result.misses[name] = name + ": " + check.at("summary").get<std::string>());
  if (check.at("actual").is_null() || check.at("expected").is_null() ||
      check.at("margin") > kWidestMeasuringMargin || check.at("min").is_null() ||
      check.at("kind") == "sample_rate")
    return;
  const double expected = check.at("expected");
  if (const Json pooled = check.value("interval", Json()); !pooled.is_null()) {
    KeepFurthest(check.at("unit") == "%" ? result.share_error_points : result.total_error_percent,
                 pooled.at("error").get<double>());
    return;
  }
  const double error = check.at("actual").get<double>() - expected;
  if (check.at("unit") == "%") {
    KeepFurthest(result.share_error_points, error);
  } else if (expected != 0) {
    KeepFurthest(result.total_error_percent, 100 * error / std::abs(expected));
  }
}

std::vector<KnownFault> FaultsOf(const Json& report, const fs::path& folder) {
  if (report.contains("known_bugs")) return report.at("known_bugs");
  // Release 0.1.0 has no verdict: a known bug passes its scenario, and not its expectation.
  const bool has_shown = report.value("verdict", "") == "known_bug" ||
                         (report.at("passed") == false && report.value("scenario_passed", false));
  if (!has_shown && report.value("known_bug", "").empty()) return {};
  const auto is_limit = [](const Json& config) {
    return config.at("known_bug").at("kind") == "limit";
  };
  return {{.why = report.value("known_bug", ""),
           .upstream = report.value("known_bug_upstream", ""),
           .fixed_in = report.value("known_bug_fixed_in", ""),
           .is_limit = fs::exists(folder / kScenarioFileName) &&
                       WithStoredJson(folder / kScenarioFileName, is_limit),
           .has_shown = has_shown}};
}

CellResult WithReport(const Json& report, CellResult result) {
  RequireVersion(report, "version");
  std::vector<std::string> failures;
  for (const char* list : {"problems", "errors"}) {
    for (const std::string text : report.value(list, Json::array()))
      failures.push_back(text.substr(0, text.find('\n')));
  }
  for (const Json& block : report.at("results")) {
    for (const Json& check : block.at("assertions")) {
      AddAssertion(check, result, failures);
      result.has_budget |= check.at("kind") == "budget";
      result.is_disturbed |= !check.value("disturbance", "").empty();
    }
  }
  for (const Json& warning : report.at("warnings"))
    failures.push_back("warning: " + warning.at("message").get<std::string>());
  failures.emplace_back("a fault survives the audit");
  const bool passed = report.value("scenario_passed", report.at("passed").get<bool>());
  const bool has_failed = !passed && report.value("verdict", "") != "undecided";
  result.is_disturbed &= !has_failed;
  result.notes = report.value("notes", result.notes);
  result.faults = FaultsOf(report, result.folder);
  // A budget is judged only once the profiles have passed.
  if ((!has_failed || result.has_budget) && fs::exists(result.folder / kOverheadFileName))
    result.overhead = WithStoredJson(result.folder / kOverheadFileName, ReadOverheadJson);
  result.outcome = has_failed                              ? CellOutcome::kFails
                   : !passed                               ? CellOutcome::kUndecided
                   : result.overhead && !result.has_budget ? CellOutcome::kMeasured
                                                           : CellOutcome::kHolds;
  if (!passed) result.reason = failures.front();
  result.is_pooled = report.value("wants_more_runs", false);
  result.runs[result.folder.filename().string()] = passed || result.is_pooled;
  return result;
}

}  // namespace

CellResult ResultOfRunFolder(const fs::path& folder) {
  bool was_stopped = !fs::exists(folder / kReportFileName);
  CellResult result = WithStoredJson(folder / kRunFileName, [&](const Json& file) {
    RequireVersion(file, "version");
    was_stopped |= file.at("ending") == "interrupted" || file.at("ending") == "unfinished";
    const int64_t started = ReadTime(file.at("started"));
    return CellResult{.id = ReadCaseId(file),
                      .profiler = ReadProfilerJson(file.value("profiler", Json())),
                      .folder = folder,
                      .began_ns = ParseInteger<int64_t>(file.value("batch", "")).value_or(started),
                      .inputs = file.value("inputs", ""),
                      .commit = ReadCommit(file)};
  });
  AddWhereItRan(result);
  try {
    if (was_stopped) Fail("it was stopped before it was judged");
    return WithStoredJson(folder / kReportFileName,
                          [&](const Json& report) { return WithReport(report, result); });
  } catch (const InputError& error) {
    result.reason = error.what();
    return result;
  }
}

CellResult ResultOfUnrun(const fs::path& path) {
  return WithStoredJson(path, [](const Json& file) {
    RequireVersion(file, "stackproof_unrun");
    return CellResult{
        .id = ReadCaseId(file),
        .outcome = file.at("failed").get<bool>() ? CellOutcome::kFails : CellOutcome::kNotRun,
        .reason = file.at("reason"),
        // A run removed the record, so within one second the record is the later.
        .began_ns = ReadTime(file.at("time")) + kNanosPerSecond - 1};
  });
}

}  // namespace stackproof
