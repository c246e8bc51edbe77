// Turns the doubts about an expectation, or about a whole run, into unjudged assertions.
#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_result.h"

namespace stackproof {

// Each doubt among the run's warnings goes to the assertions of the entry, block or file where it
// stands. One that no assertion shows becomes an assertion of its own. Only advice is left.
void SettleDoubts(const Expectation& expectation, RunResult& run);

}  // namespace stackproof
