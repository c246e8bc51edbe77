// Behaviours against profilers, as plain data.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/results/overhead.h"
#include "analysis/results/profiler_facts.h"
#include "analysis/support/file.h"

namespace stackproof {

enum class CellOutcome : uint8_t { kHolds, kBug, kLimit, kFails, kNotRun, kNotOffered };

inline constexpr auto kCellOutcomes =
    std::to_array<std::string_view>({"holds", "bug", "limit", "fails", "not_run", "not_offered"});

inline std::string_view NameOf(CellOutcome outcome) {
  return kCellOutcomes.at(static_cast<size_t>(outcome));
}

// What the latest test of one scenario found.
struct ScoredCell {
  std::string scenario;  // Empty if it is not offered.
  std::string test;      // Its name in GoogleTest. Empty in the runs of earlier releases.
  std::string description;
  std::string runtime;  // These five are empty for a scenario folder.
  std::string profiler;
  std::string variant;
  std::string behaviour;
  std::string mode;
  CellOutcome outcome = CellOutcome::kNotRun;
  std::string reason;                // For any outcome but `holds`.
  std::vector<std::string> details;  // Each assertion that did not hold, and the run's notes.
  std::vector<std::string> faults;   // The first kind of those alone.
  std::string upstream;              // These two are those of its known bug.
  std::string fixed_in;
  std::string version;  // Of its profiler.
  // Of all its runs, the one furthest from the truth.
  std::optional<double> total_error_percent;
  std::optional<double> share_error_points;
  size_t runs = 0;
  size_t passed_runs = 0;
  fs::path page;  // Of a run that shows the outcome.
  ProfilerSettings settings;
  std::optional<Overhead> overhead;  // Of a paired cell whose profiles were sound.
};

struct ScoredProfiler {
  ProfilerFacts facts;
  std::string variant;
  std::string runtime;
  std::vector<std::string> features;
  std::map<std::string, std::vector<std::string>> exclusive;  // Scenarios, by reason.
};

struct Scoreboard {
  std::vector<ScoredProfiler> profilers;  // Each adapter before its variants.
  std::vector<ScoredCell> cells;
  std::vector<ScoredCell> folders;
};

// Each path is a suite's data/, or one run. One that has neither runs nor records is an InputError.
Scoreboard CollectScoreboard(const std::vector<fs::path>& paths);

}  // namespace stackproof
