#include "analysis/scoreboard/records.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>

#include "analysis/report/overhead_report.h"
#include "analysis/report/profiler_json.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/date.h"
#include "analysis/support/stored_json.h"

namespace stackproof {

STACKPROOF_JSON_FIELDS(CellResult, reason, is_disturbed, faults, misses, notes, frame_rules, runs,
                       began_ns, inputs, adapter, adapter_digest)

namespace {

constexpr int kRecordVersion = 1;

void Write(const fs::path& path, const Json& record) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (!error && access(path.parent_path().string().c_str(), W_OK) == 0)
    ReplaceWithJson(path, record);
}

// A row that was stored without its outcome has only the words of its reason.
CellOutcome OutcomeOfRow(const Json& row) {
  if (row.contains("outcome")) return ReadOutcome(row.at("outcome"));
  const std::string why = row.value("why_not", "");
  if (why.empty() || why.ends_with(" stands in its place")) return CellOutcome::kNotRun;
  return why == "the runtime has no workload for it" ? CellOutcome::kNotTested
                                                     : CellOutcome::kNotOffered;
}

std::optional<double> ReadFigure(const Json& figure) {
  return figure.is_null() ? std::nullopt : std::optional(figure.get<double>());
}

}  // namespace

bool IsRecord(const fs::path& path, std::string_view prefix) {
  std::error_code error;
  return path.filename().string().starts_with(prefix) && path.extension() == ".json" &&
         fs::is_regular_file(path, error);
}

void Store(const CellResult& result, const fs::path& data) {
  Json file = {{"stackproof_result", kRecordVersion}, {"outcome", NameOf(result.outcome)}};
  file.update(CaseIdJson(result.id));
  file.update(Json(result));
  file.update({{"profiler", ProfilerJson(result.profiler)},
               {"total_error_percent", OrNull(result.total_error_percent)},
               {"share_error_points", OrNull(result.share_error_points)},
               {"overhead", result.overhead ? OverheadJson(*result.overhead) : Json()},
               {"has_budget", result.has_budget},
               {"commit", CommitJson(result.commit)},
               {"failures", result.failures},
               {"short_misses", result.short_misses},
               {"impossible_percent", OrNull(result.impossible_percent)},
               {"reduced_programs", result.reduced_programs},
               {"machine", result.machine},
               {"runtime_version", result.runtime_version},
               {"old_release", result.is_old_release},
               {"run", result.folder.filename().string()}});
  Write(data / fmt::format("{}{}.json", kResultPrefix, result.id.scenario), file);
}

CellResult ReadResult(const fs::path& path) {
  return WithStoredJson(path, [&](const Json& file) {
    RequireVersion(file, "stackproof_result");
    CellResult result = file;
    result.id = ReadCaseId(file);
    result.outcome = ReadOutcome(file.at("outcome"));
    result.profiler = ReadProfilerJson(file.at("profiler"));
    result.total_error_percent = ReadFigure(file.at("total_error_percent"));
    result.share_error_points = ReadFigure(file.at("share_error_points"));
    if (!file.at("overhead").is_null()) result.overhead = ReadOverheadJson(file.at("overhead"));
    result.commit = ReadCommit(file);
    result.failures = file.value("failures", result.failures);
    if (const std::string run = file.at("run"); !run.empty())
      result.folder = path.parent_path() / fs::path(run).filename();
    result.has_budget = ReadHasBudget(file, result);
    // The files of earlier releases lack these.
    result.short_misses = file.value("short_misses", result.short_misses);
    result.impossible_percent = ReadFigure(file.value("impossible_percent", Json()));
    result.reduced_programs = file.value("reduced_programs", result.reduced_programs);
    result.machine = file.value("machine", "");
    result.runtime_version = file.value("runtime_version", "");
    result.is_old_release = file.value("old_release", false);
    if (!file.contains("machine")) AddWhereItRan(result);
    return result;
  });
}

void Store(const Offer& offer, const fs::path& data) {
  const ScoredProfiler& profiler = offer.profiler;
  Json rows = Json::array();
  for (const CellResult& cell : offer.cells) {
    Json& row = rows.emplace_back(Json{{"behaviour", cell.id.behaviour},
                                       {"description", cell.id.description},
                                       {"outcome", NameOf(cell.outcome)}});
    if (!cell.id.mode.empty()) row.update({{"mode", cell.id.mode}, {"scenario", cell.id.scenario}});
    if (cell.is_old_release) row["old_release"] = true;
    if (!cell.reason.empty()) row["why_not"] = cell.reason;
    if (profiler.exclusive.contains(cell.id.scenario))
      row["exclusive"] = profiler.exclusive.at(cell.id.scenario);
  }
  Write(data / fmt::format("{}{}{}{}.json", kOfferPrefix, profiler.facts.name,
                           profiler.variant.empty() ? "" : "@", profiler.variant),
        {{"stackproof_adapter", kRecordVersion},
         {"profiler", ProfilerJson(profiler.facts)},
         {"variant", profiler.variant},
         {"runtime", profiler.runtime},
         {"features", profiler.features},
         {"behaviours", rows},
         {"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))}});
}

Offer ReadOffer(const fs::path& path) {
  return WithStoredJson(path, [](const Json& file) {
    RequireVersion(file, "stackproof_adapter");
    ReadTime(file.at("time"));
    Offer offer = {.profiler = {ReadProfilerJson(file.at("profiler")), file.at("variant"),
                                file.at("runtime"), file.at("features")},
                   .time = file.at("time")};
    ScoredProfiler& profiler = offer.profiler;
    for (const Json& row : file.at("behaviours")) {
      offer.cells.push_back({.id = {row.value("scenario", ""), "", row.at("description"),
                                    profiler.runtime, profiler.facts.name, profiler.variant,
                                    row.at("behaviour"), row.value("mode", "")},
                             .outcome = OutcomeOfRow(row),
                             .reason = row.value("why_not", "it was not selected"),
                             .is_old_release = row.value("old_release", false)});
      if (row.contains("exclusive")) profiler.exclusive[row.at("scenario")] = row.at("exclusive");
    }
    return offer;
  });
}

void AddWhereItRan(CellResult& result) {
  if (result.folder.empty()) return;
  try {
    WithStoredJson(result.folder / kRunFileName, [&](const Json& run) {
      result.runtime_version = run.value("runtime_version", "");
      return result.machine =
                 fmt::format("Linux {}, {} engine", run.at("kernel").get<std::string>(),
                             run.at("engine").get<std::string>());
    });
  } catch (const InputError&) {
    result.machine.clear();  // The run was deleted, or did not get as far.
  }
}

Json CaseIdJson(const CaseId& id) {
  const Json cell = {{"profiler", id.profiler},
                     {"variant", id.variant},
                     {"runtime", id.runtime},
                     {"behaviour", id.behaviour},
                     {"mode", id.mode}};
  return {{"scenario", id.scenario},
          {"test", id.test},
          {"description", id.description},
          {"cell", id.profiler.empty() ? Json() : cell}};
}

CaseId ReadCaseId(const Json& file) {
  CaseId id = {file.at("scenario"), file.value("test", ""), file.value("description", "")};
  const Json cell = file.value("cell", Json());
  if (cell.is_null()) return id;
  return {id.scenario,          id.test,
          id.description,       cell.at("runtime"),
          cell.at("profiler"),  cell.at("variant"),
          cell.at("behaviour"), cell.at("mode")};
}

Json CommitJson(const Commit& commit) {
  return commit.id.empty() ? Json() : Json{{"id", commit.id}, {"dirty", commit.is_dirty}};
}

Commit ReadCommit(const Json& file) {
  const Json commit = file.value("commit", Json());
  return commit.is_null() ? Commit() : Commit{commit.at("id"), commit.at("dirty")};
}

bool ReadHasBudget(const Json& file, const CellResult& result) {
  return file.value("has_budget", result.overhead && result.outcome == CellOutcome::kHolds);
}

CellOutcome ReadOutcome(const Json& name) {
  const auto* found = std::ranges::find(kCellOutcomes, name.get<std::string>());
  if (found == kCellOutcomes.end()) Fail("is damaged: it has no outcome");
  return static_cast<CellOutcome>(found - kCellOutcomes.begin());
}

void RequireVersion(const Json& file, const char* key) {
  if (file.at(key).get<int>() > kRecordVersion) Fail("was written by a later stackproof");
}

int64_t ReadTime(const Json& time) {
  const auto nanos = ParseRfc3339(time.get<std::string>());
  if (!nanos) Fail("is damaged: its time is not a date");
  return *nanos;
}

}  // namespace stackproof
