// The call graph of one run of a cell, with as much as the adapter's claims let be checked. Files,
// classes and lines come from the workload's source, or with the run.
#pragma once

#include "gtest_scenarios/cells/cell.h"

namespace stackproof {

// Nothing if it comes with the run, and the run broke before that.
std::optional<ProgramCalls> CallGraphOf(const Cell& cell, const fs::path& run);

}  // namespace stackproof
