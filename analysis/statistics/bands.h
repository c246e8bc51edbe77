// Bands for a known bug, from runs that show it.
#pragma once

#include <span>
#include <vector>

#include "analysis/expectation/known_bug.h"
#include "analysis/results/run_result.h"

namespace stackproof {

// One for each named assertion that failed in three runs or more, such that another run with the
// same fault falls outside some band with the chance `rate`. None reaches into what holds.
std::vector<KnownBug::Failure> ProposeBands(std::span<const RunResult> runs, double rate);

}  // namespace stackproof
