// A run's result as GoogleTest's own successes and failures, each at its line of the user's file.
#pragma once

#include <string>
#include <vector>

#include "analysis/results/run_result.h"
#include "analysis/support/file.h"

namespace stackproof {

// `text` is already escaped.
void FailAt(const fs::path& file, const std::string& text, size_t line = 1);

// Prints them, or fails with them if `strict`.
void ShowWarnings(const fs::path& file, const std::vector<Warning>& warnings, bool strict);

// Fails the test exactly if the run's verdict is a failure. If `quiet`, only failures are printed.
void ShowRun(const RunResult& run, bool quiet = false);

}  // namespace stackproof
