#include "analysis/scoreboard/grid.h"

#include <algorithm>

#include "analysis/report/overhead_report.h"
#include "analysis/scoreboard/cell_text.h"
#include "analysis/support/text.h"

namespace stackproof {

std::vector<const CellResult*> GridColumn::Costs() const {
  std::vector<const CellResult*> costs;
  for (const auto& [behaviour, own] : cells)
    std::ranges::copy_if(own, std::back_inserter(costs),
                         [](const CellResult* cell) { return cell->overhead.has_value(); });
  return costs;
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

std::vector<Grid> GridsOf(const Scoreboard& board) {
  std::map<std::string, std::map<std::string, GridColumn>> columns;
  std::map<std::string, std::map<std::string, std::string>> behaviours;
  board.ForEach([&](const CellResult& cell) {
    const CaseId& id = cell.id;
    if (id.profiler.empty() || cell.is_old_release) return;
    const std::string& row = id.behaviour.empty() ? id.scenario : id.behaviour;
    GridColumn& column = columns[id.runtime][id.profiler];
    column.profiler = id.profiler;
    column.cells[row].push_back(&cell);
    for (const auto& [rule, percent] : cell.frame_rules)
      column.frame_rules[rule] = std::max(column.frame_rules[rule], percent);
    if (cell.outcome != CellOutcome::kNotOffered) behaviours[id.runtime][row] = id.description;
  });
  std::vector<Grid> grids;
  for (auto& [runtime, by_name] : columns) {
    for (const ScoredProfiler& profiler : board.profilers) {
      const auto column = by_name.find(profiler.facts.name);
      if (profiler.runtime == runtime && profiler.variant.empty() && column != by_name.end())
        column->second.version = profiler.facts.version;
    }
    Grid& grid =
        grids.emplace_back(Grid{runtime, {behaviours[runtime].begin(), behaviours[runtime].end()}});
    for (auto& [name, column] : by_name) grid.columns.push_back(std::move(column));
  }
  return grids;
}

}  // namespace stackproof
