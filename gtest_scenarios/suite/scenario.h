// Finds the scenario folders of a suite.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "analysis/support/file.h"
#include "gtest_scenarios/suite/config.h"
#include "gtest_scenarios/suite/dockerfile.h"

namespace stackproof {

struct Scenario {
  std::string name;       // The folder's.
  std::string test_name;  // The same, with _ for what a GoogleTest filter cannot name.
  fs::path folder;
  bool has_dockerfile = false;
  bool has_run = false;
  DockerfileFacts dockerfile_facts;
  ScenarioConfig config;
  std::string
      defect;  // Why it cannot be run. Such a folder is a failing test, never an absent one.

  fs::path expectation_file() const { return folder / "expected_profile.json"; }
  fs::path config_file() const { return folder / "scenario.json"; }
  fs::path dockerfile() const { return folder / "Dockerfile"; }
  fs::path run_file() const { return folder / "run"; }
};

// How GoogleTest shows the parameter.
void PrintTo(const Scenario& scenario, std::ostream* out);

// The folders' names, sorted, without those that start with _ or a dot.
std::vector<std::string> ScenarioNames(const fs::path& scenarios_folder);

// The scenarios for which `regex` is found in "scenarios/NAME". Finding none is an InputError.
std::vector<Scenario> DiscoverScenarios(const fs::path& scenarios_folder, const std::string& regex);

}  // namespace stackproof
