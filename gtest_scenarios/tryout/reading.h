// What one profiler's files say of the user's program.
#pragma once

#include "analysis/expectation/call_graph.h"
#include "analysis/results/block_result.h"
#include "gtest_scenarios/tryout/own_program.h"

namespace stackproof {

struct FunctionKey {
  std::string name;  // Bare.
  std::string file;  // Without its folder. Empty if the profile has none.
  auto operator<=>(const FunctionKey&) const = default;
};

struct Reading {
  BlockResult whole;                         // With its picture.
  std::optional<AssertionResult> total;      // Against the OS, if that can measure the mode.
  std::optional<AssertionResult> calls;      // If there are learned calls, and whole stacks.
  std::map<FunctionKey, Real> self_percent;  // A built-in's time is its caller's.
};

// A run without a profile that can be read is an InputError.
Reading ReadProfileOf(const OwnRun& run, const Contender& contender, const Runtime& runtime,
                      const std::optional<ProgramCalls>& learned);

}  // namespace stackproof
