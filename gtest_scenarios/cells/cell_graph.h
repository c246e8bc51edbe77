// Makes a behaviour's one call graph into that of a cell: files, classes and lines come from the
// runtime's own source of the workload.
#pragma once

#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/cells/run_start.h"

namespace stackproof {

// Without a `start`, files go by their names alone.
ProgramCalls CallGraphOf(const Cell& cell, const std::optional<RunStart>& start);

}  // namespace stackproof
