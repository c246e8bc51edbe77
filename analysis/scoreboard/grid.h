// The scoreboard as it is drawn: one table for each runtime, without the old releases.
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
  // For each rule of `frames`, the largest percentage of a cell's profile that it touched.
  std::map<std::string, double> frame_rules;

  // The cells that measured an overhead.
  std::vector<const CellResult*> Costs() const;
};

struct Grid {
  std::string runtime;
  std::vector<std::pair<std::string, std::string>>
      behaviours;  // Those that any column offers or could not test, with their descriptions.
  std::vector<GridColumn> columns;  // In the order of their names.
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

}  // namespace stackproof
