// What decides an assertion apart from its limits. Each takes one that has been compared with
// those.
#pragma once

#include "analysis/results/block_result.h"
#include "analysis/verdict/measure.h"

namespace stackproof {

// An expected stack that is absent fails, unless there were too few samples to expect it.
void RequirePresence(const Series& series, const Measurement& measured, bool is_rate,
                     AssertionResult& check);

// The outcome stands only if it is the same with the least and the most that estimates allow.
void DoubtEstimates(const AssertionResult& least, const AssertionResult& most,
                    AssertionResult& check);

// For a figure that scale_by_duration makes a rate.
void DoubtRate(const Series& series, const Measurement& measured, AssertionResult& check);

// For a value that is held against a truth.
void DoubtGaps(const Series& series, const Measurement& measured, AssertionResult& check);

}  // namespace stackproof
