// Reads what a suite leaves in data/. docs/scenarios.md lists the files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/scoreboard/scoreboard.h"

namespace stackproof {

// A run folder, or the record of a test that ran nothing.
struct StoredRun {
  std::string time;   // As RFC 3339 in UTC, so that it sorts.
  std::string batch;  // The same for the runs of one test.
  ScoredCell cell;
  ProfilerFacts profiler;
  // Its own record cannot be read. Only its name then tells its scenario and its time, and nothing
  // tells its batch or its cell.
  bool is_unread = false;
};

// What an adapter offered when one of its cells last started.
struct StoredOffer {
  std::string time;
  ScoredProfiler profiler;
  std::vector<ScoredCell> cells;  // None of them run.
};

// Of two errors, keeps the one that is further from the truth.
void KeepFurthest(std::optional<double>& kept, const std::optional<double>& error);

// Nothing if `path` is something else. One that cannot be read is not run, and says why.
std::optional<StoredRun> ReadStoredRun(const fs::path& path);
// Nothing if `path` is something else. One that cannot be read is an InputError.
std::optional<StoredOffer> ReadStoredOffer(const fs::path& path);

}  // namespace stackproof
