// One run of a case, into one folder.
#pragma once

#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/process/file_lock.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// Digests, by which an earlier run is known to be a run of the same test.
struct Inputs {
  std::string of_run;      // All that decides what a run does.
  std::string of_verdict;  // That, and the known bugs of adapters.
};

// What the runs of one test have in common.
struct Batch {
  const Case& test;
  const Settings& settings;
  const Engine& engine;
  const Image& image;
  std::string_view kind;  // Tells apart the tests of one case.
  int64_t began_ns = 0;
  Inputs inputs;
};

// With the caller's variables and the deadline.
RunPlan Completed(RunPlan plan, const Case& test, const Settings& settings);

// Those whose programs the case runs, in turn. Empty if its workload is not generated.
std::vector<uint64_t> SeedsOf(const Case& test, const Settings& settings);

// The case's plan. If its program is generated, that is written into `folder` first.
RunPlan PlanOfRun(const Batch& batch, size_t number, const fs::path& folder);

// The runs of a suite share the machine, whichever process starts them, unless one is to be alone.
FileLock TakeMachine(const Settings& settings, bool is_alone);

// data/NAME-TIME-RANDOM
fs::path MakeRunFolder(const std::string& name, const Settings& settings);

// Writes the run.json that stays if we are killed, so that nobody takes the folder for a whole run.
void MarkUnfinished(const fs::path& folder, const Batch& batch);

// Makes the folder, and leaves output.txt and run.json there however the run ends. Never throws.
RunRecord RunInto(const fs::path& folder, const RunPlan& plan, const Batch& batch);

// The same for a paired case, whose runs each get a folder below `folder`: see overhead_runs.cc.
RunRecord RunPairs(const fs::path& folder, const RunPlan& baseline, const Batch& batch);

void WriteRunFile(const RunRecord& run, const RunPlan& plan, const Batch& batch,
                  const ProfilerFacts& profiler);

}  // namespace stackproof
