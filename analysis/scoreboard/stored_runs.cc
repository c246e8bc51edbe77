#include "analysis/scoreboard/stored_runs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/date.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/support/stored_json.h"

namespace stackproof {
namespace {

constexpr int kLatestVersion = 1;
// An assertion with a wider one only shows that the profiler was alive.
constexpr int kWidestMeasuringMargin = 45;

// Gives `read` the file's JSON, and names the file in whatever goes wrong.
template <typename Read>
auto WithJson(const fs::path& path, const Read& read) {
  std::error_code error;
  if (fs::is_other(path, error)) Fail("{}: is not a file", path.string());
  const std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] {
    try {
      return read(ParseStoredJson(bytes));
    } catch (const Json::parse_error& damage) {
      if (bytes.empty()) Fail("is damaged: it is empty");
      Fail("is damaged: it is not JSON from byte {} on", damage.byte);
    } catch (const Json::exception&) {
      Fail("is damaged: a key is missing, or has a value of the wrong type");
    }
  });
}

void RequireVersion(const Json& file, const char* key) {
  if (file.at(key).get<int>() > kLatestVersion) Fail("was written by a later stackproof");
}

// Any other text would sort anywhere, and could stay the latest for ever.
std::string ReadTime(const Json& time) {
  if (!ParseRfc3339(time.get<std::string>())) Fail("is damaged: its time is not a date");
  return time;
}

bool IsRecord(const fs::path& path, std::string_view prefix) {
  std::error_code error;
  return path.filename().string().starts_with(prefix) && path.extension() == ".json" &&
         fs::is_regular_file(path, error);
}

ProfilerFacts ReadFacts(const Json& profiler) {
  if (profiler.is_null()) return {};
  ProfilerFacts facts = {profiler.at("name"), profiler.at("version")};
  for (const auto& [change, reason] : profiler.at("settings").items())
    facts.settings.emplace_back(change, reason);
  return facts;
}

ScoredCell ReadCell(const Json& file) {
  ScoredCell scored = {.scenario = file.at("scenario"),
                       .test = file.value("test", ""),
                       .description = file.value("description", "")};
  const Json cell = file.value("cell", Json());
  if (cell.is_null()) return scored;
  scored.runtime = cell.at("runtime");
  scored.profiler = cell.at("profiler");
  scored.variant = cell.at("variant");
  scored.behaviour = cell.at("behaviour");
  scored.mode = cell.at("mode");
  return scored;
}

void AddAssertion(const Json& check, ScoredCell& cell) {
  const std::string name = check.at("name");
  if (check.at("outcome") != "holds") {
    cell.faults.push_back((name.empty() ? check.at("subject").get<std::string>() : name) + ": " +
                          check.at("summary").get<std::string>());
    cell.details.push_back(cell.faults.back());
  }
  if (check.at("actual").is_null() || check.at("expected").is_null()) return;
  if (check.at("margin") > kWidestMeasuringMargin) return;
  const double expected = check.at("expected");
  const bool is_share = check.at("unit") == "%";
  if (!is_share && expected == 0) return;
  const double error =
      (check.at("actual").get<double>() - expected) * (is_share ? 1 : 100 / std::abs(expected));
  KeepFurthest(is_share ? cell.share_error_points : cell.total_error_percent, error);
}

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

void AddReport(const Json& report, ScoredCell& cell) {
  RequireVersion(report, "version");
  for (const char* list : {"problems", "errors"}) {
    for (const Json& text : report.value(list, Json::array()))
      cell.details.push_back(FirstLine(text));
  }
  for (const Json& block : report.at("results")) {
    for (const Json& check : block.at("assertions")) AddAssertion(check, cell);
  }
  for (const Json& warning : report.at("warnings"))
    cell.details.push_back("warning: " + warning.at("message").get<std::string>());
  // Release 0.1.0 has no verdict: a known bug passes its scenario, and not its expectation.
  const bool passed = report.value("scenario_passed", report.at("passed").get<bool>());
  const bool is_known_bug =
      report.value("verdict", "") == "known_bug" || report.at("passed") == false;
  cell.runs = 1;
  cell.passed_runs = passed ? 1 : 0;
  cell.outcome = !passed        ? CellOutcome::kFails
                 : is_known_bug ? CellOutcome::kBug
                                : CellOutcome::kHolds;
  if (cell.outcome == CellOutcome::kBug) cell.reason = report.value("known_bug", "");
  cell.upstream = report.value("known_bug_upstream", "");
  cell.fixed_in = report.value("known_bug_fixed_in", "");
  if (!passed)
    cell.reason = cell.details.empty() ? "a fault survives the audit" : cell.details.front();
  for (const Json& note : report.value("notes", Json::array())) {
    if (!note.get<std::string>().starts_with("validate")) cell.details.push_back(note);
  }
}

// A budget is judged only once the profiles have passed.
bool HasBudget(const Json& report) {
  return std::ranges::any_of(report.at("results"), [](const Json& block) {
    return std::ranges::any_of(block.at("assertions"),
                               [](const Json& check) { return check.at("kind") == "budget"; });
  });
}

ScoredCell WithVerdict(const fs::path& folder, ScoredCell cell) {
  std::error_code error;
  const bool is_sound = WithJson(folder / kReportFileName, [&](const Json& report) {
    AddReport(report, cell);
    return cell.outcome != CellOutcome::kFails || HasBudget(report);
  });
  if (fs::exists(folder / kPageFileName, error)) cell.page = folder / kPageFileName;
  if (is_sound && fs::exists(folder / kOverheadFileName, error))
    cell.overhead = WithJson(folder / kOverheadFileName, ReadOverheadJson);
  if (cell.outcome == CellOutcome::kBug && !cell.profiler.empty()) {
    WithJson(folder / kScenarioFileName, [&](const Json& config) {
      if (config.at("known_bug").at("kind") == "limit") cell.outcome = CellOutcome::kLimit;
    });
  }
  return cell;
}

StoredRun ReadRunFolder(const fs::path& folder) {
  bool was_stopped = false;
  StoredRun run = WithJson(folder / kRunFileName, [&](const Json& file) {
    RequireVersion(file, "version");
    was_stopped = file.at("ending") == "interrupted" || file.at("ending") == "unfinished";
    return StoredRun{ReadTime(file.at("started")), file.value("batch", ""), ReadCell(file),
                     ReadFacts(file.value("profiler", Json()))};
  });
  ScoredCell& cell = run.cell;
  cell.settings = run.profiler.settings;
  cell.version = run.profiler.version;
  std::error_code error;
  if (was_stopped || !fs::exists(folder / kReportFileName, error)) {
    cell.reason = "it was stopped before it was judged";
    return run;
  }
  try {
    cell = WithVerdict(folder, cell);
  } catch (const InputError& damage) {
    cell.reason = damage.what();
  }
  return run;
}

StoredRun ReadUnrun(const fs::path& path) {
  return WithJson(path, [](const Json& file) {
    RequireVersion(file, "stackproof_unrun");
    // A run removes the record, so within one second the record is the later.
    StoredRun run = {ReadTime(file.at("time")) + "~", "", ReadCell(file)};
    run.cell.outcome = file.at("failed").get<bool>() ? CellOutcome::kFails : CellOutcome::kNotRun;
    run.cell.reason = file.at("reason");
    return run;
  });
}

StoredRun Unread(std::string scenario, std::string time, std::string reason) {
  return {.time = std::move(time),
          .cell = {.scenario = std::move(scenario), .reason = std::move(reason)},
          .is_unread = true};
}

}  // namespace

void KeepFurthest(std::optional<double>& kept, const std::optional<double>& error) {
  if (error && (!kept || std::abs(*error) > std::abs(*kept))) kept = error;
}

std::optional<StoredRun> ReadStoredRun(const fs::path& path) {
  std::error_code error;
  static const Regex kRunFolder(R"((?s)^(.+)-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-\w{6}$)");
  constexpr std::string_view kUnrun = "unrun-";
  const std::string name = fs::weakly_canonical(path, error).filename().string();
  const auto time = kRunFolder.Extract(name, R"(\2-\3-\4T\5:\6:\7Z)");
  const bool is_run =
      fs::exists(path / kRunFileName, error) || (time && fs::exists(path / kOutputFileName, error));
  if (!is_run && !IsRecord(path, kUnrun)) return std::nullopt;
  try {
    return is_run ? ReadRunFolder(path) : ReadUnrun(path);
  } catch (const InputError& damage) {
    // A run removes the record, so one that is there is later than every run.
    if (!is_run) return Unread(path.stem().string().substr(kUnrun.size()), "~", damage.what());
    return Unread(kRunFolder.Extract(name, "\\1").value_or(name), time.value_or(""), damage.what());
  }
}

std::optional<StoredOffer> ReadStoredOffer(const fs::path& path) {
  if (!IsRecord(path, "adapter-")) return std::nullopt;
  return WithJson(path, [](const Json& file) {
    RequireVersion(file, "stackproof_adapter");
    StoredOffer offer = {ReadTime(file.at("time")),
                         {ReadFacts(file.at("profiler")), file.at("variant"), file.at("runtime"),
                          file.at("features")}};
    ScoredProfiler& profiler = offer.profiler;
    for (const Json& row : file.at("behaviours")) {
      const ScoredCell& cell = offer.cells.emplace_back(ScoredCell{
          .scenario = row.value("scenario", ""),
          .description = row.at("description"),
          .runtime = profiler.runtime,
          .profiler = profiler.facts.name,
          .variant = profiler.variant,
          .behaviour = row.at("behaviour"),
          .mode = row.value("mode", ""),
          .outcome = row.contains("why_not") ? CellOutcome::kNotOffered : CellOutcome::kNotRun,
          .reason = row.value("why_not", "it was not selected")});
      if (row.contains("exclusive"))
        profiler.exclusive[row.at("exclusive")].push_back(cell.scenario);
    }
    return offer;
  });
}

}  // namespace stackproof
