// What a case needs to get a new program for each run.
#pragma once

#include <memory>
#include <mutex>

#include "gtest_scenarios/plan/run_plan.h"
#include "gtest_scenarios/programs/render.h"

namespace stackproof {

// A runtime's templates. They are read when first asked for, since each test's process finds all
// cases.
class Templates {
 public:
  Templates(fs::path file, std::vector<fs::path> constructs)
      : file_(std::move(file)), constructs_(std::move(constructs)) {}

  std::vector<std::string> ConstructNames() const;
  const Language& language() const;

 private:
  fs::path file_;
  std::vector<fs::path> constructs_;
  mutable std::mutex mutex_;
  mutable std::optional<Language> language_;
};

struct Generator {
  std::shared_ptr<const Templates> templates;
  Style style;
  std::vector<uint64_t> seeds;
  RunPlan control;      // The case's plan without its profiler.
  std::string command;  // The adapter's, for a bug report.

  // Writes the program into the run's folder, and gives `plan` with it as the workload.
  RunPlan Place(const Outline& outline, RunPlan plan, const fs::path& folder) const;
  RunPlan Place(uint64_t seed, RunPlan plan, const fs::path& folder) const;
};

// Nothing if the run's program is not that of a seed.
std::optional<uint64_t> SeedOfRun(const fs::path& folder);

// The command line that runs a cell on that seed's program.
std::string CommandForSeed(uint64_t seed, const std::string& scenario);

}  // namespace stackproof
