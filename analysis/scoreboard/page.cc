// The data from which the scripts in page/ draw the scoreboard. It is no interface.

#include "analysis/report/html/page.h"

#include <sstream>

#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/cell_text.h"
#include "analysis/scoreboard/summary.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"

namespace stackproof {

// Made by the build from the files in page/.
extern const std::string_view kScoreboardStyle;
extern const std::string_view kScoreboardScript;

namespace {

// scripts/clean_data.py knows the page by this.
constexpr std::string_view kScoreboardOpening = "<!doctype html>\n<!-- stackproof scoreboard -->\n";

// Cells and faults refer to each other by their places in their lists.
class BoardData {
 public:
  BoardData(const Scoreboard& board, const fs::path& folder)
      : board_(board), folder_(folder), faults_(SeenFaultsOf(board)) {
    board.ForEach([&](const CellResult& cell) { places_.emplace(&cell, places_.size()); });
  }

  Json All() const {
    Json data = {{"columns", kSummaryColumns},
                 {"cells", Json::array()},
                 {"faults", Json::array()},
                 {"runtimes", Json::array()}};
    board_.ForEach([&](const CellResult& cell) { data["cells"].push_back(OfCell(cell)); });
    for (const SeenFault& fault : faults_) data["faults"].push_back(OfFault(fault));
    for (const Grid& grid : GridsOf(board_)) data["runtimes"].push_back(OfRuntime(grid));
    return data;
  }

 private:
  std::string LinkTo(const CellResult& cell) const {
    const fs::path page = cell.folder / kPageFileName;
    if (cell.folder.empty() || !fs::exists(page)) return "";
    return "./" + UrlText(fs::proximate(page, folder_).generic_string());
  }

  Json OfCell(const CellResult& cell) const {
    const CaseId& id = cell.id;
    std::map<std::string, std::string> misses = cell.failures;
    misses.insert(cell.misses.begin(), cell.misses.end());
    Json texts = Json::array();
    for (const auto& [name, text] : misses) texts.push_back(text);
    return {{"scenario", id.scenario},
            {"description", id.description},
            {"runtime", id.runtime},
            {"profiler", id.profiler},
            {"behaviour", id.behaviour},
            {"tag", TagOf(cell)},
            {"question", id.mode.empty() && !Ran(cell.outcome) ? "" : QuestionOf(cell)},
            {"outcome", NameOf(cell.outcome)},
            {"figures", FiguresOf(cell)},
            {"reason", cell.reason},
            {"misses", texts},
            {"notes", cell.notes},
            {"cost", cell.overhead ? DescribeOverhead(*cell.overhead) : std::vector<std::string>()},
            {"version", cell.profiler.version},
            {"settings", cell.profiler.settings},
            {"date", DateOf(cell)},
            {"machine", cell.machine},
            {"runtime_version", cell.runtime_version},
            {"old", cell.is_old_release},
            {"link", LinkTo(cell)}};
  }

  Json OfFault(const SeenFault& fault) const {
    Json cells = Json::array();
    for (const CellResult* cell : fault.cells) cells.push_back(places_.at(cell));
    return {{"title", fault.title()},
            {"sentence", fault.effect->sentence},
            {"outcome", NameOf(!fault.is_explained()  ? CellOutcome::kFails
                               : fault.known.is_limit ? CellOutcome::kLimit
                                                      : CellOutcome::kBug)},
            {"why", fault.known.why},
            {"figures", fault.figures},
            {"versions", fault.versions},
            {"settings", fault.settings},
            {"reduced_program", fault.reduced_program},
            {"workaround", fault.known.workaround},
            {"upstream", fault.known.upstream},
            {"fixed_in", fault.known.fixed_in},
            {"cells", cells}};
  }

  Json OfRow(const SummaryRow& row) const {
    Json effects = Json::array();
    for (const auto& [effect, faults] : row.faults) {
      Json places = Json::array();
      for (const SeenFault* fault : faults) places.push_back(fault - faults_.data());
      effects.push_back({{"title", effect->title}, {"faults", places}});
    }
    return {{"profiler", row.profiler},
            {"title", row.title()},
            {"version", row.version},
            {"runtime_versions", row.runtime_versions},
            {"effects", effects},
            {"no_faults", row.WhyNoFaults()},
            {"figures", row.figures},
            {"median_error", OrNull(row.median_error)},
            {"cost", row.cost ? EstimateJson(*row.cost) : Json()}};
  }

  Json OfColumn(const std::string& runtime, const GridColumn& column) const {
    Json data = {{"profiler", column.profiler},
                 {"version", column.version},
                 {"frame_rules", Json::array()},
                 {"adapters", Json::array()}};
    for (const auto& [rule, percent] : column.frame_rules)
      data["frame_rules"].push_back(Json::array({rule, DescribeTouched(percent)}));
    for (const ScoredProfiler& profiler : board_.profilers) {
      if (profiler.runtime != runtime || profiler.facts.name != column.profiler) continue;
      data["adapters"].push_back({{"variant", profiler.variant},
                                  {"version", profiler.facts.version},
                                  {"features", profiler.features},
                                  {"settings", profiler.facts.settings},
                                  {"exclusive", profiler.exclusive}});
    }
    return data;
  }

  Json OfRuntime(const Grid& grid) const {
    Json data = {{"name", grid.runtime},
                 {"behaviours", grid.behaviours},
                 {"columns", Json::array()},
                 {"costs", Json::array()},
                 {"summaries", Json::array()}};
    for (const GridColumn& column : grid.columns)
      data["columns"].push_back(OfColumn(grid.runtime, column));
    for (const CostRow& row : CostRowsOf(grid))
      data["costs"].push_back({{"title", row.title}, {"columns", row.columns}});
    for (const Summary& summary : SummariesOf(grid, faults_)) {
      Json rows = Json::array();
      for (const SummaryRow& row : summary.rows) rows.push_back(OfRow(row));
      data["summaries"].push_back({{"question", summary.question},
                                   {"versions_note", summary.versions_note},
                                   {"rows", rows}});
    }
    return data;
  }

  const Scoreboard& board_;
  const fs::path& folder_;
  std::vector<SeenFault> faults_;
  std::map<const CellResult*, size_t> places_;
};

}  // namespace

std::string ScoreboardPage(const Scoreboard& board, const fs::path& folder) {
  std::ostringstream page;
  DrawPage(BoardData(board, folder).All(),
           {kScoreboardOpening, kScoreboardStyle, kScoreboardScript}, page);
  return std::move(page).str();
}

}  // namespace stackproof
