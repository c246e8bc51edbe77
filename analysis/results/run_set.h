// The runs of one expectation: what a page and the statistics are made from.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/results/run_result.h"

namespace stackproof {

struct RunSet {
  std::string name;
  std::string description;
  std::vector<RunResult> runs;

  // Keeps the pictures of the first runs only, so that a hundred runs still make a small page.
  void Add(RunResult run) {
    if (std::ranges::count(runs, run.passed(), &RunResult::passed) >= (run.passed() ? 1 : 3)) {
      for (BlockResult& block : run.blocks) block.picture.reset();
    }
    runs.push_back(std::move(run));
  }
};

}  // namespace stackproof
