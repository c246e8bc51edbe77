// The HTML report: one file, which loads nothing and holds users' text only as escaped JSON.
#pragma once

#include <span>

#include "analysis/results/run_set.h"
#include "analysis/support/file.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// A page that `script` draws from the element "data".
void WritePageOf(const Json& json, std::string_view script, const fs::path& path);

void WritePage(std::span<const RunSet> sets, const fs::path& path);

// One page for the sets of several. A run that is also part of a larger set is shown only there.
// Returns whether every set passed.
bool CombinePages(std::span<const fs::path> pages, const fs::path& path);

}  // namespace stackproof
