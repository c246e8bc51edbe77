// What a cell checks of its whole profile, whatever its behaviour. docs/behaviours.md lists it.
#pragma once

#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/cells/served_type.h"

namespace stackproof {

// With every part that a run of the cell may get, and no true figures.
WholeProfile WholeProfileBeforeARun(const Cell& cell);

// Less the parts that the run's file gives no means to check, of which `remarks` then tell. `runs`
// are the folders that it must hold for.
WholeProfile WholeProfileOf(const Cell& cell, const ServedType& served,
                            std::span<const fs::path> runs, std::vector<std::string>& remarks);

}  // namespace stackproof
