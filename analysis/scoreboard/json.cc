#include "analysis/report/overhead_report.h"
#include "analysis/report/profiler_json.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/json_output.h"

namespace stackproof {
namespace {

constexpr int kVersion = 1;

Json ToJson(const std::vector<ScoredCell>& cells) {
  Json list = Json::array();
  for (const ScoredCell& cell : cells) {
    list.push_back({{"profiler", cell.profiler},
                    {"runtime", cell.runtime},
                    {"behaviour", cell.behaviour},
                    {"outcome", NameOf(cell.outcome)},
                    {"mode", cell.mode},
                    {"variant", cell.variant},
                    {"scenario", cell.scenario},
                    {"reason", cell.reason},
                    {"total_error_percent", OrNull(cell.total_error_percent)},
                    {"share_error_points", OrNull(cell.share_error_points)},
                    {"runs", cell.runs},
                    {"passed_runs", cell.passed_runs},
                    {"overhead", cell.overhead ? OverheadJson(*cell.overhead) : Json()},
                    {"run", cell.page.parent_path().string()}});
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
