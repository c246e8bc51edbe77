// Docker refuses to copy a folder that has a relative link out of itself, but copies an absolute
// one.
#pragma once

#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

// Their paths from `folder`.
std::vector<fs::path> EscapingLinks(const fs::path& folder);

// Makes each of them absolute, and lead where it would if the folder lay at `place`.
void AnchorEscapingLinks(const fs::path& folder, const fs::path& place);

}  // namespace stackproof
