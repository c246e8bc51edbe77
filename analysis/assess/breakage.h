// Runs that crashed, hung or left no profile that can be read, which can be a known bug.
#pragma once

#include <optional>

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_result.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// True if the workload ended well, and nothing in the folder is or looks like a profile.
bool LeftNoProfile(const Expectation& expectation, const RunFolder& folder);
// For such a run: "the workload crashed", "the run exited with code 0".
std::string HowItEnded(const RunFolder& folder);

// The result of a run that broke as one of the known bugs says, or whose workload broke without the
// profiler. Nothing for any other.
std::optional<RunResult> MatchBreakage(const Expectation& expectation, const RunFolder& folder);

}  // namespace stackproof
