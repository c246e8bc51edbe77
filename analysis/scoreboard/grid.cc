#include "analysis/scoreboard/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

void AddUp(GridColumn& column) {
  std::vector<double> errors;
  for (const auto& [behaviour, cells] : column.cells) {
    for (const ScoredCell* cell : cells) {
      if (!cell->variant.empty() || cell->outcome >= CellOutcome::kNotRun) continue;
      ++column.judged;
      column.holding += cell->outcome == CellOutcome::kHolds ? 1 : 0;
      if (cell->total_error_percent) errors.push_back(std::abs(*cell->total_error_percent));
    }
  }
  std::ranges::sort(errors);
  if (!errors.empty())
    column.median_error_percent = (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2;
}

// Not by the share that holds, which an adapter could raise by claiming less.
std::tuple<int64_t, size_t, double> RankOf(const GridColumn& column) {
  return {-static_cast<int64_t>(column.holding), column.judged,
          column.median_error_percent.value_or(HUGE_VAL)};
}

}  // namespace

std::string GridColumn::Score() const {
  if (judged == 0) return "not run";
  return fmt::format(
      "{} of {} hold{}", holding, judged,
      median_error_percent ? fmt::format(", median error {:.1f}%", *median_error_percent) : "");
}

std::vector<Grid> GridsOf(const Scoreboard& board) {
  std::map<std::string, std::map<std::string, GridColumn>> columns;
  std::map<std::string, std::map<std::string, std::string>> behaviours;
  for (const ScoredCell& cell : board.cells) {
    columns[cell.runtime][cell.profiler].cells[cell.behaviour].push_back(&cell);
    if (cell.outcome != CellOutcome::kNotOffered)
      behaviours[cell.runtime][cell.behaviour] = cell.description;
  }
  for (const ScoredProfiler& profiler : board.profilers) {
    if (profiler.variant.empty())
      columns[profiler.runtime][profiler.facts.name].version = profiler.facts.version;
  }
  std::vector<Grid> grids;
  for (auto& [runtime, by_name] : columns) {
    Grid& grid =
        grids.emplace_back(Grid{runtime, {behaviours[runtime].begin(), behaviours[runtime].end()}});
    for (auto& [name, column] : by_name) {
      column.profiler = name;
      AddUp(column);
      grid.columns.push_back(std::move(column));
    }
    std::ranges::stable_sort(grid.columns, {}, RankOf);
  }
  std::ranges::stable_sort(grids, std::greater(),
                           [](const Grid& grid) { return grid.columns.front().holding; });
  return grids;
}

std::vector<std::string> FiguresOf(const ScoredCell& cell) {
  std::vector<std::string> figures;
  if (cell.total_error_percent)
    figures.push_back(fmt::format("{:+.1f}%", *cell.total_error_percent));
  if (cell.share_error_points)
    figures.push_back(fmt::format("{:.1f} pt", std::abs(*cell.share_error_points)));
  if (cell.runs > 1) figures.push_back(fmt::format("{}/{} runs", cell.passed_runs, cell.runs));
  return figures;
}

std::string WordFor(CellOutcome outcome) {
  std::string word(NameOf(outcome));
  std::ranges::replace(word, '_', ' ');
  return word;
}

std::string CountOutcomes(const std::vector<ScoredCell>& cells) {
  std::map<CellOutcome, size_t> counts;
  for (const ScoredCell& cell : cells) ++counts[cell.outcome];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [outcome, count] : counts)
    parts.push_back(fmt::format("{} {}", WordFor(outcome), count));
  return Join(parts);
}

}  // namespace stackproof
