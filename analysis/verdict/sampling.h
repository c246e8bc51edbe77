// How a profile was sampled: the period that it states, and the rate that it shows.
#pragma once

#include "analysis/expectation/assertion.h"
#include "analysis/results/block_result.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/truth_range.h"

namespace stackproof {

// Each completes `check`, or throws InputError if the profile cannot tell.
void JudgePeriod(const PeriodBounds& expected, const Series& series, AssertionResult& check);
void JudgeSampleRate(const SampleRate& expected, const Series& series, const TruthRange& truth,
                     AssertionResult& check);

// Lets the interval decide a rate that has been judged, if it has both bounds and a truth.
void AddRoundsOfRate(const SampleRate& expected, const Series& series, const Truth& truth,
                     AssertionResult& check);

// True if the series has so few samples that a stack with `part` of its total may well have none.
bool TooFewToExpect(const Series& series, Real part);

}  // namespace stackproof
