#include "analysis/scoreboard/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/report/overhead_report.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

void AddUp(GridColumn& column) {
  for (const auto& [behaviour, cells] : column.cells) {
    for (const CellResult* cell : cells) {
      for (const auto& [rule, percent] : cell->frame_rules)
        column.frame_rules[rule] = std::max(column.frame_rules[rule], percent);
      if (!cell->id.variant.empty()) continue;
      column.undecided += cell->outcome == CellOutcome::kUndecided ? 1 : 0;
      if (cell->outcome > CellOutcome::kFails || cell->outcome == CellOutcome::kMeasured) continue;
      ++column.judged;
      column.holding += cell->outcome == CellOutcome::kHolds ? 1 : 0;
    }
  }
}

// Not by the share that holds, which an adapter could raise by claiming less.
std::tuple<int64_t, size_t, double> RankOf(const GridColumn& column) {
  return {-static_cast<int64_t>(column.holding), column.judged,
          column.MedianError("").value_or(HUGE_VAL)};
}

}  // namespace

std::vector<const CellResult*> GridColumn::Costs() const {
  std::vector<const CellResult*> costs;
  for (const auto& [behaviour, own] : cells)
    std::ranges::copy_if(own, std::back_inserter(costs),
                         [](const CellResult* cell) { return cell->overhead.has_value(); });
  return costs;
}

std::optional<double> GridColumn::MedianError(std::string_view mode) const {
  std::vector<double> errors;
  for (const auto& [behaviour, own] : cells) {
    for (const CellResult* cell : own) {
      if (cell->id.variant.empty() && cell->total_error_percent &&
          (mode.empty() || cell->id.mode == mode))
        errors.push_back(std::abs(*cell->total_error_percent));
    }
  }
  if (errors.empty()) return std::nullopt;
  std::ranges::sort(errors);
  return (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2;
}

std::vector<CostRow> CostRowsOf(const Grid& grid) {
  std::vector<CostRow> rows;
  const auto add = [&](std::string_view title, const auto& describe) {
    CostRow row = {title};
    for (const GridColumn& column : grid.columns) {
      auto& figures = row.columns.emplace_back();
      for (const CellResult* cell : column.Costs()) {
        const std::string text = describe(cell->overhead.value_or(Overhead()));
        if (!text.empty()) figures.emplace_back(TagOf(*cell), text);
      }
    }
    if (!std::ranges::all_of(row.columns, [](const auto& figures) { return figures.empty(); }))
      rows.push_back(std::move(row));
  };
  const auto add_figures = [&](std::span<const OverheadFigure> figures) {
    for (const OverheadFigure& figure : figures)
      add(figure.title, [&](const Overhead& overhead) {
        return overhead.figures().data() == figures.data()
                   ? DescribeEstimate(overhead.*figure.estimate, figure.unit)
                   : "";
      });
  };
  add_figures(kOverheadFigures);
  add(kIdleTitle, DescribeIdleCpu);
  add(kFeaturesTitle, [](const Overhead& overhead) { return Join(overhead.features); });
  add_figures(kFiguresOfFirstMethod);
  return rows;
}

std::string GridColumn::Score() const {
  if (judged + undecided == 0) return Costs().empty() ? "not run" : "measured";
  const auto error = MedianError("");
  return fmt::format("{} of {} hold{}{}", holding, judged,
                     undecided > 0 ? fmt::format(", {} undecided", undecided) : "",
                     error ? fmt::format(", median error {:.1f}%", *error) : "");
}

std::vector<Grid> GridsOf(const Scoreboard& board) {
  std::map<std::string, std::map<std::string, GridColumn>> columns;
  std::map<std::string, std::map<std::string, std::string>> behaviours;
  board.ForEach([&](const CellResult& cell) {
    const CaseId& id = cell.id;
    if (id.profiler.empty()) return;
    const std::string& row = id.behaviour.empty() ? id.scenario : id.behaviour;
    columns[id.runtime][id.profiler].cells[row].push_back(&cell);
    if (cell.outcome < CellOutcome::kNotOffered) behaviours[id.runtime][row] = id.description;
  });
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

std::vector<std::string> FiguresOf(const CellResult& cell) {
  std::vector<std::string> figures;
  if (cell.total_error_percent)
    figures.push_back(fmt::format("{:+.1f}%", *cell.total_error_percent));
  if (cell.share_error_points)
    figures.push_back(fmt::format("{:.1f} pt", std::abs(*cell.share_error_points)));
  if (cell.overhead) {
    figures.push_back(fmt::format("{:+.0f}% CPU{}", cell.overhead->cpu_percent.estimate,
                                  cell.overhead->is_of_first_method() ? " (earlier method)" : ""));
  }
  if (cell.runs.size() > 1)
    figures.push_back(fmt::format("{}/{} runs", PassedRuns(cell), cell.runs.size()));
  return figures;
}

std::string DescribeTouched(double percent) {
  return fmt::format("up to {:.1f}% of a profile", percent);
}

size_t PassedRuns(const CellResult& cell) {
  return std::ranges::count_if(cell.runs, [](const auto& run) { return run.second; });
}

std::string WithSpaces(std::string_view name) {
  std::string word(name);
  std::ranges::replace(word, '_', ' ');
  return word;
}

std::string CountOutcomes(const std::vector<CellResult>& cells) {
  std::map<CellOutcome, size_t> counts;
  for (const CellResult& cell : cells) ++counts[cell.outcome];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [outcome, count] : counts)
    parts.push_back(fmt::format("{} {}", WordFor(outcome), count));
  return Join(parts);
}

}  // namespace stackproof
