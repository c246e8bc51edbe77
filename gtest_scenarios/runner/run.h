// Runs a case until it is decided, each time into a fresh folder.
#pragma once

#include <functional>

#include "analysis/results/run_result.h"
#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// Runs it `count` times, with no more at once than the cores allow; when resuming, kept runs count.
// Where that leaves it undecided it runs again: to narrow an interval, once and alone after a
// disturbance, and a few times for a known bug to show. `show` gets each run's result. Stops early
// on an interrupt.
CellResult RunCase(const Batch& batch, size_t count,
                   const std::function<void(const RunResult&)>& show);

}  // namespace stackproof
