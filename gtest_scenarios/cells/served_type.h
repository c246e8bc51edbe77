// Which of a run's sample types serves a cell's mode.
#pragma once

#include <optional>
#include <string>

#include "gtest_scenarios/cells/cell.h"

namespace stackproof {

struct ServedType {
  std::string name;
  std::optional<TypeRule> rule;  // What it takes to read it.
  bool counts_events = true;     // So that a rate can be asserted.
  bool is_from_gaps = false;
  std::string note;
  std::string problem;
};

// With no profile to go by it is the mode's usual type, and the analyzer will say what is wrong.
ServedType ChooseServedType(const Cell& cell, const fs::path& run_folder);

}  // namespace stackproof
