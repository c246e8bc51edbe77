#pragma once

#include <span>

#include "analysis/expectation/known_bug.h"
#include "analysis/results/run_result.h"

namespace stackproof {

// What a band is relative to: the expected figure, or the bound that was crossed.
Real BaseOfBands(const AssertionResult& check);

// The failed check of a run that ended as `named` says. `how` describes that ending.
AssertionResult KnownEnding(const KnownBug::Failure& named, std::string how);

// Holds each assertion that a bug names against its band, and says in the run's `faults` which bugs
// have shown. What could not be judged stays so.
void MatchKnownBugs(std::span<const KnownBug> bugs, RunResult& run);

}  // namespace stackproof
