#include "analysis/report/overhead_report.h"
#include "analysis/report/profiler_json.h"
#include "analysis/scoreboard/cell_text.h"
#include "analysis/scoreboard/records.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/stored_json.h"

namespace stackproof {
namespace {

constexpr int kVersion = 1;

Json ToJson(const std::vector<CellResult>& cells) {
  Json list = Json::array();
  for (const CellResult& cell : cells) {
    list.push_back({{"profiler", cell.id.profiler},
                    {"runtime", cell.id.runtime},
                    {"behaviour", cell.id.behaviour},
                    {"outcome", NameOf(cell.outcome)},
                    {"mode", cell.id.mode},
                    {"variant", cell.id.variant},
                    {"scenario", cell.id.scenario},
                    {"reason", cell.reason},
                    {"total_error_percent", OrNull(cell.total_error_percent)},
                    {"share_error_points", OrNull(cell.share_error_points)},
                    {"runs", cell.runs.size()},
                    {"passed_runs", PassedRuns(cell)},
                    {"known_bugs", cell.faults},
                    {"frame_rules", cell.frame_rules},
                    {"overhead", cell.overhead ? OverheadJson(*cell.overhead) : Json()},
                    {"has_budget", cell.has_budget},
                    {"run", cell.folder.string()},
                    {"failures", cell.failures},
                    {"impossible_percent", OrNull(cell.impossible_percent)},
                    {"old_release", cell.is_old_release},
                    {"machine", cell.machine},
                    {"runtime_version", cell.runtime_version},
                    {"began_ns", cell.began_ns},
                    {"commit", CommitJson(cell.commit)}});
  }
  return list;
}

// The first files of this version lack the keys that have a default here.
std::vector<CellResult> ReadCells(const Json& list) {
  std::vector<CellResult> cells;
  for (const Json& json : list.get_ref<const Json::array_t&>()) {
    CellResult& cell = cells.emplace_back();
    cell.id = {.scenario = json.at("scenario"),
               .runtime = json.at("runtime"),
               .profiler = json.at("profiler"),
               .variant = json.at("variant"),
               .behaviour = json.at("behaviour"),
               .mode = json.at("mode")};
    cell.outcome = ReadOutcome(json.at("outcome"));
    cell.reason = json.at("reason");
    cell.faults = json.value("known_bugs", cell.faults);
    if (!json.contains("known_bugs") &&
        (cell.outcome == CellOutcome::kBug || cell.outcome == CellOutcome::kLimit))
      cell.faults = {{.why = cell.reason, .has_shown = true}};
    if (const Json cost = json.value("overhead", Json()); !cost.is_null())
      cell.overhead = ReadOverheadJson(cost);
    cell.has_budget = ReadHasBudget(json, cell);
    cell.failures = json.value("failures", cell.failures);
    cell.began_ns = json.value("began_ns", int64_t{0});
    cell.commit = ReadCommit(json);
  }
  return cells;
}

}  // namespace

std::string ScoreboardJson(const Scoreboard& board) {
  Json profilers = Json::array();
  for (const ScoredProfiler& profiler : board.profilers) {
    Json& json = profilers.emplace_back(ProfilerJson(profiler.facts));
    json["variant"] = profiler.variant;
    json["runtime"] = profiler.runtime;
    json["features"] = profiler.features;
  }
  return Serialize({{"stackproof_report", "scoreboard"},
                    {"version", kVersion},
                    {"commit", CommitJson(board.LatestCommit())},
                    {"profilers", profilers},
                    {"cells", ToJson(board.cells)},
                    {"folders", ToJson(board.folders)}}) +
         "\n";
}

Scoreboard ReadScoreboardJson(const fs::path& path) {
  return WithStoredJson(path, [](const Json& file) {
    if (!file.is_object() || file.value("stackproof_report", Json()) != "scoreboard")
      Fail("is not a scoreboard; give a file that `stackproof scoreboard --json` wrote");
    if (file.at("version").get<int>() > kVersion) Fail("was written by a later stackproof");
    Scoreboard board = {.cells = ReadCells(file.at("cells")),
                        .folders = ReadCells(file.at("folders"))};
    for (const Json& profiler : file.at("profilers")) {
      board.profilers.push_back({ReadProfilerJson(profiler), profiler.at("variant"),
                                 profiler.at("runtime"), profiler.at("features")});
    }
    return board;
  });
}

}  // namespace stackproof
