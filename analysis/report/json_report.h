#pragma once

#include <string>

#include "analysis/results/run_result.h"
#include "analysis/support/file.h"

namespace stackproof {

// The report of docs/cli.md. Within a version, keys are only ever added.
// A scenario's report also has the verdict under its older name, `scenario_passed`.
std::string JsonReport(const RunResult& run_result, bool is_scenario = false);

// Its `verdict`: "passed", "known_bug", "undecided" or "failed".
std::string_view VerdictOf(CellOutcome outcome);

// True if the file starts as JsonReport starts one.
bool IsJsonReport(const fs::path& path);

}  // namespace stackproof
