// Behaviours against profilers, as plain data.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "analysis/results/cell_result.h"

namespace stackproof {

struct ScoredProfiler {
  ProfilerFacts facts;
  std::string variant;
  std::string runtime;
  std::vector<std::string> features;
  std::map<std::string, std::string> exclusive;  // Why each of these scenarios runs alone.
};

// All that one adapter or variant offers and does not.
struct Offer {
  ScoredProfiler profiler;
  std::vector<CellResult> cells;  // None of them run.
  std::string time;               // When it was stored, as RFC 3339 in UTC, so that it sorts.
};

struct Scoreboard {
  std::vector<ScoredProfiler> profilers;  // Each adapter before its variants.
  std::vector<CellResult> cells;
  std::vector<CellResult> folders;

  void ForEach(const auto& visit) const {
    for (const auto* results : {&cells, &folders}) std::ranges::for_each(*results, visit);
  }
  // That of the test which ran last. It is dirty if it was for any test.
  Commit LatestCommit() const;
};

// Each path is a suite's data/, or one run. One that has neither runs nor records is an InputError.
Scoreboard CollectScoreboard(const std::vector<fs::path>& paths);

// Reads back what a comparison needs of ScoreboardJson. Any other file is an InputError.
Scoreboard ReadScoreboardJson(const fs::path& path);

}  // namespace stackproof
