// The runs of one expectation: what a page and the statistics are made from.
#pragma once

#include <string>
#include <vector>

#include "analysis/results/run_result.h"

namespace stackproof {

struct RunSet {
  std::string name;
  std::string description;
  std::vector<RunResult> runs;

  // Keeps the pictures of the first runs only, so that a hundred runs still make a small page.
  void Add(RunResult run);
};

}  // namespace stackproof
