// Watches one run from the machine that it runs on: in the runner, or in a container's probe.
#pragma once

#include <optional>
#include <string>

#include "analysis/support/file.h"
#include "gtest_scenarios/process/machine_facts.h"
#include "gtest_scenarios/process/usage_meter.h"

namespace stackproof {

// A workload may create this file in its run's folder, and wait until it is gone.
inline constexpr const char* kGateFileName = "stackproof-gate";

// Times are in Unix seconds, by the clock of that machine.
struct RunObservation {
  double started = 0;
  double ended = 0;
  std::optional<double> reached_gate;
  std::optional<Usage> usage;
  MachineFacts machine;
  bool saw_oom_kill = false;  // Of any process of the machine.
};

std::string StoredObservation(const RunObservation& observation);
// Nothing if the text is not a whole one.
std::optional<RunObservation> ParseObservation(const std::string& text);

class Observer {
 public:
  // `mark` is that of the run's UsageMeter.
  Observer(const std::string& mark, const fs::path& run_folder);

  void Look();
  bool has_reached_gate() const { return seen_.reached_gate.has_value(); }
  RunObservation Finish() const;

 private:
  UsageMeter meter_;
  fs::path gate_;
  uint64_t oom_kills_ = OomKillsSoFar();
  CoreTimes before_ = CoreTimesSoFar();
  RunObservation seen_;
};

}  // namespace stackproof
