#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

// The names of the folders in `parent`, sorted, without those that start with _ or a dot. A broken
// link counts as one. None if `parent` does not exist.
std::vector<std::string> FolderNames(const fs::path& parent);

}  // namespace stackproof
