// `whole_profile`: what holds for any program.
#pragma once

#include "analysis/results/block_result.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/stack_matches.h"

namespace stackproof {

// A check for each of WholeProfile::Ids.
std::vector<AssertionResult> JudgeWholeProfile(const WholeProfile& whole, const Series& series,
                                               const StackMatches& matches, const Block& block,
                                               const Truth& truth);

}  // namespace stackproof
