// Behaviour + Adapter + Mode -> Case.
#pragma once

#include "gtest_scenarios/cells/cell_expectation.h"

namespace stackproof {

Case Instantiate(const Cell& cell, const std::string& name);

// Lets the cells of one behaviour use each other's runs, where the adapter says that they can.
void ShareRuns(std::span<Case> cases, const Adapter& adapter, const Behaviour& behaviour);

// `own`, of a behaviour or a folder, started under the adapter.
Case UnderAdapter(Case own, const Adapter& adapter, const Mode& mode, const fs::path& workload);

// The closest that `list` has for a behaviour in a mode. Null if there is none.
const ForCells* FindForCell(const std::vector<ForCells>& list, const std::string& behaviour,
                            const Mode& mode);

}  // namespace stackproof
