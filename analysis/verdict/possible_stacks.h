// `calls`: the share of the samples whose stack the program cannot have had.
#pragma once

#include "analysis/results/block_result.h"
#include "analysis/verdict/call_paths.h"
#include "analysis/verdict/series.h"

namespace stackproof {

struct StacksChecked {
  std::vector<AssertionResult> checks;
  std::vector<StackId> impossible;
};

// `named` is the series' profile with its full names. `needs_proof` is for a verdict by interval.
StacksChecked JudgePossibleStacks(const PossibleStacks& calls, const ProgramCalls& graph,
                                  const Series& series, const Profile& named, bool needs_proof);

}  // namespace stackproof
