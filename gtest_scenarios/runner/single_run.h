// One start of a scenario, into one folder.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/usage_meter.h"

namespace stackproof {

struct RunRecord {
  fs::path folder;
  std::string failure;  // Why the workload did not end well, with its log's tail. Empty if it did.
  std::optional<Usage> usage;
  bool has_pairs = false;  // The folder holds the runs of a paired cell.
};

// What the runs of one test have in common.
struct Batch {
  const Settings& settings;
  const Engine& engine;
  const Image& image;
  std::string inputs;  // See resume.h.
  // They stand or fall together on the scoreboard. It is their start, in Unix nanoseconds.
  std::string id = std::to_string(
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
};

std::map<std::string, std::string> EnvironmentOf(const Scenario& scenario,
                                                 const Settings& settings);

// Those of them that pass_env names.
std::map<std::string, std::string> PassedVariablesOf(const Scenario& scenario);

// data/NAME-TIME-RANDOM
fs::path MakeRunFolder(const std::string& name, const Settings& settings);

// Writes the run.json that stays if we are killed, so that nobody takes the folder for a whole run.
void MarkUnfinished(const fs::path& folder, const Scenario& scenario, const Batch& batch);

// Makes the folder, and leaves output.txt and run.json there however the run ends. Never throws.
RunRecord RunInto(const fs::path& folder, const Scenario& scenario, const Batch& batch);

// Makes `folder`, which holds several runs, one run itself: its run.json is that of `like`, with
// the times of all.
void WriteRunFileOfAll(const fs::path& folder, const fs::path& like,
                       const std::vector<RunRecord>& all);

}  // namespace stackproof
