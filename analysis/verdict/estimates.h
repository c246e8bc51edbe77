// How far an amount may be off, where a reader rebuilt the stacks from a call graph.
//
// Such a graph says exactly what each function and each call cost. It does not say which of a
// function's callers led to which of its callees, nor how often a stack went round a cycle.
#pragma once

#include "analysis/verdict/series.h"
#include "analysis/verdict/stack_matches.h"

namespace stackproof {

struct Leeway {
  Sum less = 0;      // What the selector picks, and might not in the program's true stacks.
  Sum more = 0;      // What it does not pick, and might.
  Sum rounding = 0;  // Each split of a cost is in whole units.

  bool is_exact() const { return less == 0 && more == 0 && rounding == 0; }
};

// Of the stacks that both selectors pick. The leeway of `scope` alone comes on top.
Leeway LeewayOf(const Series& series, const StackMatches& matches, const Selector& selector,
                const Selector& scope = {});

}  // namespace stackproof
