// A folder of _behaviours as plain data. docs/behaviours.md says what each key means.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"
#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {

struct Behaviour {
  std::string name;
  fs::path folder;
  std::string workload;
  std::vector<const Mode*> modes;
  std::vector<std::string> needs;
  Real rate_margin = 0;    // In percent.
  bool is_paired = false;  // It is run with and without the profiler, in turns.
  ScenarioConfig config;
  JsonNode expectation;  // For all modes and adapters: see cell_expectation.h.
};

// Errors name the file.
Behaviour ReadBehaviour(const fs::path& folder);

}  // namespace stackproof
