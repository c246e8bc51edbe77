// The shape of a generated program: which function calls which, and through what.
#pragma once

#include "gtest_scenarios/programs/language.h"

namespace stackproof {

struct Step {
  size_t caller = 0;                     // An earlier step.
  const Construct* construct = nullptr;  // Null for a plain call.
};

// Each step is a function. The first is the root, which nothing calls.
using Outline = std::vector<Step>;

// The same on every machine. It points into `language`.
Outline OutlineOf(uint64_t seed, const Language& language);

// Each once, by name.
std::vector<const Construct*> ConstructsIn(const Outline& outline);

}  // namespace stackproof
