// A folder of _behaviours as plain data. docs/behaviours.md says what each key means.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "analysis/expectation/call_graph.h"
#include "gtest_scenarios/cells/vocabulary.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// Which cells have a behaviour, or a block, an entry or a fact of it.
struct Condition {
  std::vector<const Mode*> modes;  // All, if it is empty.
  std::vector<std::string> needs;
  std::vector<std::string> runtimes;  // All, if it is empty.
};

// What the intervals of a behaviour's figures come from.
enum class Rounds : uint8_t {
  kNone,      // It has fixed margins.
  kWorkload,  // The harness calls the workload once for each round.
  kParts,     // The workload goes through the rounds itself.
  kRuns,      // It has one round, so runs are repeated.
};

struct Behaviour {
  std::string name;
  Case base;  // What all of its cells have in common.
  std::string workload;
  std::map<const Mode*, std::string> other_workloads;
  Condition condition;
  std::vector<const Mode*>
      spending_modes;  // In these its leaves allocate or wait, and do not compute.
  std::map<const Mode*, Rounds> rounds;
  bool goes_by_mode = false;  // Its workload differs from one mode of time to another.
  std::optional<ProgramCalls> calls;
  std::vector<uint64_t> seeds;      // Set if its programs are generated.
  bool learns_calls = false;        // From a traced run, before the profiler starts.
  std::optional<Real> rate_margin;  // In percent. Set if it checks the rate.
  std::string rate_of;              // The id of the entry whose samples give the rate.
  bool is_paired = false;           // It is run with and without the profiler, in turns.
  bool is_quick = false;            // Each adapter's first cell of it has the label "quick".
  bool has_control = false;         // Each run comes after one without the profiler.
  std::map<std::string, std::vector<std::string>> packages;  // By runtime.
  bool can_do_without_packages = false;
  bool is_shipped = true;   // What an audit finds is then not for an adapter's author to mend.
  Expectation expectation;  // For all modes and adapters: see cell_expectation.h.
  std::map<std::string, Condition> parts;  // By the path of each block, entry and fact.

  bool is_spent_in(const Mode* mode) const { return std::ranges::count(spending_modes, mode) > 0; }
  const std::string& WorkloadIn(const Mode* mode) const {
    return other_workloads.contains(mode) ? other_workloads.at(mode) : workload;
  }
  // In the run's kProgramFolderName.
  bool gets_calls_with_run() const { return learns_calls || !seeds.empty(); }
};

// Errors name the file. One without a call graph takes that of its workload's namesake in `places`,
// or of the folder there that it includes.
Behaviour ReadBehaviour(const fs::path& folder, std::span<const fs::path> places);

}  // namespace stackproof
