// The constructs of a generated program, one by one. docs/generated.md has the rules.
#pragma once

#include "analysis/verdict/checked_stack.h"

namespace stackproof {

// A fault that a construct shows is taken out of its stack's verdict, so that the rest is the rate
// of those that no construct explains.
std::vector<AssertionResult> JudgeConstructs(const PossibleStacks& calls, const ProgramCalls& graph,
                                             const CallPaths& paths, const Series& series,
                                             const Profile& named, std::span<CheckedStack> stacks);

// What the heaviest stack that `counts` should have been. Empty if the graph does not tell.
std::string TrueStackOfWorst(const ProgramCalls& graph, const CallPaths& paths,
                             const Profile& named, std::span<const CheckedStack> stacks,
                             FaultTest counts);

}  // namespace stackproof
