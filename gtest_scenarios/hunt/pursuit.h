// One symptom of one program, followed down to the least program that has it.
#pragma once

#include "gtest_scenarios/hunt/trials.h"

namespace stackproof {

// A program, and a run in which it showed a fault.
struct Sighting {
  Outline outline;
  std::shared_ptr<const Trial> trial;
  Symptom symptom;
};

// Nothing if it was chance, or comes from a fault that is known.
std::optional<Sighting> Pursue(const Trials& trials, Sighting first);

}  // namespace stackproof
