// Results for what has none stored: a single run, and the unrun-NAME.json of earlier releases.
#pragma once

#include "analysis/results/cell_result.h"

namespace stackproof {

inline constexpr std::string_view kUnrunPrefix = "unrun-";

// From its run.json and its report. It is an InputError only if the first cannot be read.
CellResult ResultOfRunFolder(const fs::path& folder);
CellResult ResultOfUnrun(const fs::path& path);

}  // namespace stackproof
