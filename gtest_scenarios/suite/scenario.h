// A scenario is a value. Folders make some, and each cell of behaviours by adapters one more.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>

#include "analysis/support/file.h"
#include "gtest_scenarios/suite/config.h"
#include "gtest_scenarios/suite/dockerfile.h"

namespace stackproof {

struct Cell;

struct Scenario {
  std::string name;
  std::string test_name;      // The same, with _ for what a GoogleTest filter cannot name.
  fs::path root;              // Of its suite, or of the catalogue: what its image is built in.
  fs::path folder;            // Its own, or its adapter's.
  fs::path expectation_file;  // For a cell, its behaviour's.
  fs::path config_file;
  bool has_dockerfile = false;
  bool has_run = false;
  DockerfileFacts dockerfile_facts;
  ScenarioConfig config;
  std::shared_ptr<const Cell> cell;
  // Why it cannot be run. Such a scenario is a failing test, never an absent one.
  std::string defect;
  size_t defect_line = 1;  // In `expectation_file`, which is then the file at fault.

  fs::path dockerfile() const { return folder / "Dockerfile"; }
  fs::path run_file() const { return folder / "run"; }
};

// How GoogleTest shows the parameter.
void PrintTo(const Scenario& scenario, std::ostream* out);

// Looks at the Dockerfile and the `run` of its folder. A `run` that cannot be started is an
// InputError.
void InspectFolder(Scenario& scenario);

// What is wrong with the folder becomes its defect.
Scenario ReadScenarioFolder(const fs::path& folder, const fs::path& root);

}  // namespace stackproof
