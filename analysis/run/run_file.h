// What run.json says of a run. docs/scenarios.md lists its keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/formats/validation/validate.h"
#include "analysis/results/profiler_facts.h"
#include "analysis/run/run_folder.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/number.h"

namespace stackproof {

struct RunFile {
  std::string failure;  // Why the workload did not end well. Empty if it did.
  std::optional<Real> seconds;
  std::optional<Real> seconds_asked;
  Real exit_code = 0;
  bool was_signaled = false;
  bool missed_deadline = false;
  Real stolen_seconds = 0;  // From the cores that the run used, and not from all that it could.
  Real cpu_seconds = 0;
  // How long its processes lived, how long their threads waited for a core in all, and which part
  // of its cores' time went to others.
  Real process_seconds = 0;
  Real waited_seconds = 0;
  Real taken_by_others = 0;
  std::optional<RunTime> time;
  ProfilerFacts profiler;
};

// A run.json that does not say how a run ended is another tool's, and gives an empty result. One
// that cannot be parsed is an InputError.
RunFile LoadRunFile(const RunFolder& folder, const std::string& name);

// The first failure among the folder's run files.
std::string WorkloadFailure(const RunFolder& folder);

// Empty if no run file names one.
ProfilerFacts ProfilerOf(const RunFolder& folder);

// {"change": "reason"}
ProfilerSettings ReadProfilerSettings(const JsonNode* node);

}  // namespace stackproof
