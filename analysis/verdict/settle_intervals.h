#pragma once

#include "analysis/results/run_result.h"

namespace stackproof {

// Decides each assertion that has evidence by its interval, over this run and the earlier ones. One
// that its interval leaves open is undecided.
void SettleIntervals(const EarlierRuns& earlier, RunResult& run);

}  // namespace stackproof
