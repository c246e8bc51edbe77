// Runs the user's command where and as the user would, alone or under an adapter.
#pragma once

#include "analysis/check/measured_command.h"
#include "gtest_scenarios/process/process.h"
#include "gtest_scenarios/tryout/contender.h"

namespace stackproof {

struct OwnRun {
  fs::path folder;                  // The adapter's DATA_DIR, with the log.
  int exit_code = 0;                // For a death by a signal, as a shell gives it.
  std::string output_digest;        // Of the program's stdout. Empty if it was never started.
  bool has_noted_its_exit = false;  // By its launcher, as a profiler may not pass it on.
  Usage usage;
  MeasuredCommand clocks;
};

class OwnProgram {
 public:
  // A command that cannot be found is an InputError.
  OwnProgram(std::vector<std::string> command, const std::string& runtime, const Library& library);

  // Its output, with `succeeded` if the profiler is installed.
  CommandOutput AskVersion(const Contender& contender) const;

  // Each makes `folder`. An interrupt is an InputError.
  OwnRun RunAlone(const fs::path& folder) const;
  OwnRun RunUnder(const Contender& contender, const fs::path& folder) const;
  // Leaves the calls that the program made in the folder's calls.json.
  OwnRun RunTraced(const fs::path& folder) const;

 private:
  OwnRun Run(Variables env, const fs::path& folder) const;

  std::vector<std::string> command_;  // The first is a path.
  fs::path workloads_;
  fs::path launcher_;
  std::string path_;  // With the program's folder, where a virtual environment has its profilers.
};

}  // namespace stackproof
