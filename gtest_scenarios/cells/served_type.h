// Which of a run's sample types serves a cell's mode.
#pragma once

#include "gtest_scenarios/cells/adapter.h"

namespace stackproof {

struct ServedType {
  std::string name;
  std::optional<TypeRule> rule;  // What it takes to read it.
  bool counts_events = true;     // So that a rate can be asserted.
  bool counts_objects = false;   // It also serves the blocks that ask for a count of objects.
  bool is_from_gaps = false;
  bool is_count_times_period = false;
  std::string remark;
  // What else its file has, if a run has left one with samples.
  bool is_of_a_run = false;
  std::optional<Real> stated_hz;
  bool has_date = false;
  bool has_duration = false;
  std::set<std::string, std::less<>> label_keys;
};

// Where nothing serves it is the mode's usual type, and the analyzer will say that it is missing.
// `run` is empty before any run.
ServedType ChooseServedType(const Adapter& adapter, const Mode& mode, const fs::path& run);

}  // namespace stackproof
