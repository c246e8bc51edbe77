#pragma once

#include "analysis/assess/assess.h"

namespace stackproof {

// A paired cell passes if each of its profiles does, and its overhead is within its budget. The run
// that shows the outcome stands for them all.
RunResult AssessPairs(const Expectation& expectation, const RunFolder& folder,
                      const AssessOptions& options);

// The folders of its profiled runs, in order.
std::vector<fs::path> ProfiledRunsIn(const RunFolder& folder);

}  // namespace stackproof
