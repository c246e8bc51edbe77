// The scoreboard's forms.
#pragma once

#include <string>
#include <vector>

#include "analysis/scoreboard/scoreboard.h"

namespace stackproof {

// Links to runs are relative to `folder`, where the page will be kept.
std::string ScoreboardPage(const Scoreboard& board, const fs::path& folder);
// For a terminal: a line for each profiler that ran, under each runtime and question.
std::vector<std::string> ScoreboardLines(const Scoreboard& board);
std::string ScoreboardMarkdown(const Scoreboard& board);
std::string ScoreboardJson(const Scoreboard& board);
std::string FindingsMarkdown(const Scoreboard& board);

}  // namespace stackproof
