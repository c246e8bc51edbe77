// The arithmetic of every assertion. Each function fills in a check's figures and its outcome.
#pragma once

#include "analysis/results/block_result.h"

namespace stackproof {

Real PercentOf(Sum part, Sum whole);

// The margin is in points. With `truncate`, the share's whole part is what is compared.
void CompareShare(AssertionResult& check, Sum part, Sum whole, Real expected, Real margin,
                  bool truncate);

// The margin is a percentage of `expected`.
void CompareValue(AssertionResult& check, const Exact& actual, const Exact& expected, Real margin);

void CompareToBounds(AssertionResult& check, const Exact& actual, const Bounds& bounds);

}  // namespace stackproof
