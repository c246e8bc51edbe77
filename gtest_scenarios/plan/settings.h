// The environment variables that steer a suite. docs/scenarios.md lists them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/support/file.h"
#include "gtest_scenarios/plan/catalogue.h"

namespace stackproof {

struct Settings {
  fs::path root;         // Absolute. Empty if there is no suite.
  fs::path output_root;  // The same, unless the suite is an installed one.
  Catalogue catalogue;
  std::string scenario_regex;
  std::optional<int> run_seconds;
  std::optional<int> flakiness_runs;
  std::optional<int> hunt_seconds;
  std::optional<int> seed;                  // In place of a behaviour's own, or as a hunt's first.
  std::map<std::string, std::string> base;  // The variables of the build to compare with.
  std::string engine;                       // Empty for the first that is installed.
  std::string root_image;
  bool network_host = false;
  bool strict = false;
  bool allow_privileged = false;
  bool resume = false;

  fs::path scenarios_folder() const { return root / "scenarios"; }
  fs::path data_folder() const { return output_root / "data"; }
  // In data/. No other page has it, even of a shard that ends in the same second.
  fs::path NewReportPath(std::string_view subject) const;
  // Not in data/, where each folder is a run.
  fs::path cache_folder() const { return output_root / ".stackproof-cache"; }
  fs::path builds_folder() const { return cache_folder() / "builds"; }
};

// A value that makes no sense is an InputError, never a default.
Settings ReadSettings(const fs::path& built_in_root);

bool IsStrict();

// False if it cannot be made, as in a read-only suite. All is then built each time.
bool MakeCacheFolder(const Settings& settings);

// Empty if the variable is not set.
std::string GetEnv(const std::string& name);

}  // namespace stackproof
