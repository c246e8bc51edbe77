#pragma once

#include <optional>
#include <string>

#include "analysis/results/block_result.h"
#include "analysis/support/file.h"

namespace stackproof {

// The report of docs/cli.md. Within a version, keys are only ever added.
// A scenario's own verdict also rests on its known bug and its audit.
std::string JsonReport(const RunResult& run_result,
                       std::optional<bool> scenario_passed = std::nullopt);

// True if the file starts as JsonReport starts one.
bool IsJsonReport(const fs::path& path);

}  // namespace stackproof
