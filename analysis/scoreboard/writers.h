// The scoreboard's forms.
#pragma once

#include <string>

#include "analysis/scoreboard/grid.h"

namespace stackproof {

// Links to runs are relative to `folder`, where the page will be kept.
std::string ScoreboardPage(const Scoreboard& board, const fs::path& folder);
// A <figure> with a point for each mode of each profiler that has both figures. Empty if none has.
std::string PlotErrorAgainstOverhead(const Grid& grid);
std::string ScoreboardMarkdown(const Scoreboard& board);
std::string ScoreboardJson(const Scoreboard& board);
std::string FindingsMarkdown(const Scoreboard& board);

}  // namespace stackproof
