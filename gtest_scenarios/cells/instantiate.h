// Behaviour + Adapter + Mode -> Case.
#pragma once

#include "gtest_scenarios/cells/cell_expectation.h"

namespace stackproof {

// The files by which a workload is started.
struct Harness {
  fs::path workloads;  // The catalogue's.
  fs::path program;
  fs::path workload;
};

Case Instantiate(const Cell& cell, const std::string& name, const Harness& harness);

// `own`, of a behaviour or a folder, started under the adapter.
Case UnderAdapter(Case own, const Adapter& adapter, const Mode& mode, const Harness& harness);

// The closest that `list` has for a behaviour in a mode. Null if there is none.
const ForCells* FindForCell(const std::vector<ForCells>& list, const std::string& behaviour,
                            const Mode& mode);

}  // namespace stackproof
