// scenario.json as plain data. docs/scenarios.md says what each key means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/known_bug.h"
#include "analysis/results/profiler_facts.h"
#include "analysis/support/json_tree.h"

namespace stackproof {

inline constexpr int kUsualRunSeconds = 6;

// A profiler that comes from a local file if there is one, and from its makers otherwise.
struct Download {
  std::string file;
  std::string url;
};

struct Requirements {
  uint64_t cpus = 1;
  std::vector<std::string> programs;
  std::vector<std::string> host_programs;  // Only where no image provides them.
  std::vector<std::string> files;
  std::vector<Download> downloads;
  bool perf_events = false;
  std::optional<uint64_t> max_tick_hz;
  bool privileged = false;
  std::vector<std::string> system_calls;  // These two: see privileges.h.
  std::vector<std::string> capabilities;
};

struct ScenarioConfig {
  std::string description;
  std::vector<std::string> labels;
  std::optional<Real> timeout_sec;
  std::optional<uint64_t> memory_mb;
  std::optional<uint64_t> cores;
  std::optional<Real> expected_sec;
  bool network = false;
  bool exclusive = false;
  bool host_engine = false;
  bool needs_container = false;
  std::map<std::string, std::string> env;
  std::vector<std::string> pass_env;
  // What stands in for the caller's values of some of those, in the base of a comparison.
  std::map<std::string, std::string> passed_instead;
  std::map<std::string, std::string> build_args;
  Requirements requirements;
  ProfilerSettings profiler_settings;
  std::optional<KnownBug> known_bug;
  std::vector<Warning> warnings;
};

ScenarioConfig ParseScenarioConfig(std::string bytes);

// The groups of keys that scenario.json shares with behaviours and adapters.
void ReadCommonKeys(ObjectReader& keys, ScenarioConfig& config);
void ReadWorkloadKeys(ObjectReader& keys, ScenarioConfig& config);
void ReadProfilerKeys(ObjectReader& keys, ScenarioConfig& config);

}  // namespace stackproof
