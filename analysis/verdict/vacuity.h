// Reasons to doubt an entry: what it would take to decide it is not in the profile.
#pragma once

#include <optional>

#include "analysis/results/block_result.h"
#include "analysis/verdict/measure.h"

namespace stackproof {

// True if most frames have no symbol, unless the block finds the names that it expects in most of
// the samples. Then it is only a library that lacks them, such as the allocator below each stack.
bool LacksSymbols(const Block& block, const Series& series, const StackMatches& matches);

// The first reason, if there is any.
std::optional<Warning> DoubtAbout(const Entry& entry, const Measurement& measured,
                                  const Series& series, bool entry_holds, bool lacks_symbols);

// One for an absence or a ceiling on the whole profile: most of its time comes after its last
// sample.
std::optional<Warning> DoubtAboutItsEnd(const Series& series);

// An assertion that holds becomes unjudged. One that fails still does, since a profile that lacks
// what was expected is wrong; but it then says that the opposite is not proved either.
void Apply(const Warning& doubt, AssertionResult& check);

}  // namespace stackproof
