#include "analysis/report/overhead_report.h"
#include "analysis/report/profiler_json.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/json_output.h"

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
                    {"run", cell.folder.string()}});
  }
  return list;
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
                    {"profilers", profilers},
                    {"cells", ToJson(board.cells)},
                    {"folders", ToJson(board.folders)}}) +
         "\n";
}

}  // namespace stackproof
