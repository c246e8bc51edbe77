// The scoreboard as it is drawn: one table for each runtime.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/scoreboard/scoreboard.h"

namespace stackproof {

struct GridColumn {
  std::string profiler;
  std::string version;
  // By behaviour: its modes in order, and then its variants. A folder is a row of its own.
  std::map<std::string, std::vector<const CellResult*>> cells;
  // Without the variants, which may be there to show a fault.
  size_t judged = 0;
  size_t holding = 0;
  size_t undecided = 0;
  // For each rule of `frames`, the largest percentage of a cell's profile that it touched.
  std::map<std::string, double> frame_rules;

  // The cells that measured an overhead.
  std::vector<const CellResult*> Costs() const;
  // Of the totals, without their signs: in one mode, or in all if it is empty.
  std::optional<double> MedianError(std::string_view mode) const;
  // "12 of 14 hold, median error 0.4%"
  std::string Score() const;
};

struct Grid {
  std::string runtime;
  std::vector<std::pair<std::string, std::string>>
      behaviours;                   // Those that any column offers, with their descriptions.
  std::vector<GridColumn> columns;  // The best first: by how many hold, how few do not, and error.
};

// They point into `board`.
std::vector<Grid> GridsOf(const Scoreboard& board);

// One figure of overhead: for each column, a mode and its figure for each of its Costs().
struct CostRow {
  std::string_view title;
  std::vector<std::vector<std::pair<std::string, std::string>>> columns;
};

// None if no column has measured any.
std::vector<CostRow> CostRowsOf(const Grid& grid);

// The variant, or else the mode.
inline const std::string& TagOf(const CellResult& cell) {
  return cell.id.variant.empty() ? cell.id.mode : cell.id.variant;
}

// "+1.2%", "0.4 pt" and "7/10 runs", as far as they apply.
std::vector<std::string> FiguresOf(const CellResult& cell);
// "not run", for "not_run".
std::string WithSpaces(std::string_view name);
inline std::string WordFor(CellOutcome outcome) { return WithSpaces(NameOf(outcome)); }
// What a rule of `frames` touched.
std::string DescribeTouched(double percent);
size_t PassedRuns(const CellResult& cell);
// "120 holds, 3 bug, ..."
std::string CountOutcomes(const std::vector<CellResult>& cells);

}  // namespace stackproof
