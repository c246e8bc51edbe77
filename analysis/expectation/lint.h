// Finds assertions that prove nothing, from the expectation alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"

namespace stackproof {

// The parser's warnings and the linter's own, in the order of their lines.
std::vector<Warning> Lint(const Expectation& expectation);

// True if the entry says that its stack is there, rather than that it is small or absent.
bool ExpectsStack(const Entry& entry);

// The complaint about an entry that expects its stack, yet whose margin reaches 0.
std::optional<std::string> HoldsWhenAbsent(const Entry& entry);

// The entry as it would be with another expected share, or with the one that a truth gave.
Entry WithShare(Entry entry, Real percent, Real margin);

}  // namespace stackproof
