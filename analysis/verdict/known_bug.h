#pragma once

#include "analysis/expectation/known_bug.h"
#include "analysis/results/block_result.h"

namespace stackproof {

// Holds each assertion that the bug names against its band. What could not be judged stays so.
void MatchKnownBug(const KnownBug& bug, BlockResult& block);

}  // namespace stackproof
