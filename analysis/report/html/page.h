// The HTML report: one file, which loads nothing and holds users' text only as escaped JSON.
#pragma once

#include <iosfwd>
#include <span>

#include "analysis/results/run_set.h"
#include "analysis/support/file.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// What a kind of page has besides its data.
struct PageParts {
  std::string_view opening;  // By which such a file is known.
  std::string_view style;
  std::string_view script;  // It draws the page from the element "data".
};

void DrawPage(const Json& json, const PageParts& parts, std::ostream& out);

// A page in the style of the report, which `script` draws.
void WritePageOf(const Json& json, std::string_view script, const fs::path& path);

void WritePage(std::span<const RunSet> sets, const fs::path& path);

// One page for the sets of several. A run that is also part of a larger set is shown only there.
// Returns whether every set passed.
bool CombinePages(std::span<const fs::path> pages, const fs::path& path);

}  // namespace stackproof
