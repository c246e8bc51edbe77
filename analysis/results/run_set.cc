#include "analysis/results/run_set.h"

#include <algorithm>

namespace stackproof {

void RunSet::Add(RunResult run) {
  const bool passed = run.passed();
  if (std::ranges::count(runs, passed, &RunResult::passed) >= (passed ? 1 : 3)) {
    for (BlockResult& block : run.blocks) block.picture.reset();
  }
  runs.push_back(std::move(run));
}

}  // namespace stackproof
