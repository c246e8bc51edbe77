// Makes a program smaller for as long as it still shows a fault.
#pragma once

#include <functional>

#include "gtest_scenarios/programs/outline.h"

namespace stackproof {

// Each call is a run under the profiler.
using ShowsFault = std::function<bool(const Outline&)>;

// What the steps that go had called is then called by their callers.
Outline Without(const Outline& outline, const std::function<bool(size_t step)>& goes);

// The programs that have nothing but this construct, smallest first. Most faults need no more.
std::vector<Outline> Isolations(const Construct& construct);

// Deletes functions, and then makes constructs plain calls.
Outline Reduce(Outline outline, const ShowsFault& shows);

}  // namespace stackproof
