#pragma once

#include "analysis/expectation/assertion.h"
#include "analysis/results/block_result.h"
#include "analysis/verdict/series.h"

namespace stackproof {

// Completes `check`. It fails where the profile shows that a claim is false, or that one is
// missing.
void JudgeClaims(const Claims& claims, const Series& series, AssertionResult& check);

// In nanoseconds or bytes. 0 if the profile states none in that dimension.
Real StatedPeriod(const Series& series, Dimension dimension);

}  // namespace stackproof
