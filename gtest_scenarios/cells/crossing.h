// Crosses an adapter with the behaviours.
#pragma once

#include "gtest_scenarios/cells/library.h"
#include "gtest_scenarios/suite/folder_case.h"

namespace stackproof {

// The adapter of `file`, and then its variants. `root` is what its image is built in.
std::vector<Adapter> LoadAdapters(const fs::path& file, const fs::path& root,
                                  const Library& library);

// Its cells, less those in whose place one of `folders` stands. A mistake is an InputError.
std::vector<Case> Cross(Adapter adapter, const Library& library,
                        const std::set<std::string>& folders);

// The folder's case, which counts as the adapter's. It is also started by it, if it has a workload.
Case Adopt(const Folder& folder, const Adapter& adapter);

}  // namespace stackproof
