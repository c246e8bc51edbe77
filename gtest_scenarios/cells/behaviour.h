// A folder of _behaviours as plain data. docs/behaviours.md says what each key means.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// Which cells have a behaviour, or a block or an entry of it.
struct Condition {
  std::vector<const Mode*> modes;  // All, if it is empty.
  std::vector<std::string> needs;
};

struct Behaviour {
  std::string name;
  Case base;  // What all of its cells have in common.
  std::string workload;
  Condition condition;
  Real rate_margin = 0;     // In percent.
  std::string rate_of;      // The id of the entry whose samples give the rate.
  bool is_paired = false;   // It is run with and without the profiler, in turns.
  bool is_shipped = true;   // What an audit finds is then not for an adapter's author to mend.
  Expectation expectation;  // For all modes and adapters: see cell_expectation.h.
  std::map<std::string, Condition> parts;  // By the path of each block and entry.
};

// Errors name the file.
Behaviour ReadBehaviour(const fs::path& folder);

}  // namespace stackproof
