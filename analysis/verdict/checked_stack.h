// Stacks that have been held against a call graph, and the share of them that is wrong.
#pragma once

#include "analysis/verdict/call_paths.h"
#include "analysis/verdict/rounds.h"

namespace stackproof {

struct CheckedStack {
  StackId id;
  PathVerdict verdict;
  Sum weight = 0;
};

using FaultTest = bool (*)(PathFault);

inline bool IsOfFrames(PathFault fault) { return fault < PathFault::kWrongLine; }
inline bool IsOfALine(PathFault fault) { return fault == PathFault::kWrongLine; }

// The heaviest of each kind of fault that `counts`.
std::vector<ImpossibleStack> ExamplesOf(std::vector<CheckedStack> stacks, FaultTest counts,
                                        const Profile& named);

void Tally(const Series& series, StackId stack, bool is_wrong, RoundTallies& tallies);
RoundTallies TalliesOf(std::span<const CheckedStack> stacks, FaultTest counts,
                       const Series& series);

}  // namespace stackproof
