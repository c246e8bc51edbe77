#pragma once

#include <span>

#include "analysis/results/cell_result.h"
#include "analysis/results/run_result.h"

namespace stackproof {

// Decide, on what each of the runs found.
CellResult Decide(std::span<const RunResult> runs);

}  // namespace stackproof
