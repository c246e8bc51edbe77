// `stackproof try`: several profilers on the user's own program. docs/try.md describes it.
#pragma once

#include "analysis/results/overhead.h"
#include "gtest_scenarios/tryout/reading.h"

namespace stackproof {

struct TryoutOptions {
  std::vector<std::string> command;
  std::string profilers;
  size_t runs = 3;
  bool learns_calls = false;
  fs::path folder;  // Gets one for each run.
};

enum class Output : uint8_t { kSame, kChanged, kVaries, kUnknown };

struct TriedProfiler {
  std::string title;
  const Mode* mode = nullptr;
  ProfilerFacts profiler;
  bool is_installed = true;
  std::string problem;  // Why it has no reading.
  std::vector<OwnRun> runs;
  std::optional<Reading> reading;  // Of its first run.
  Estimate cpu_percent;
  Estimate rss_mb;
  Output output = Output::kSame;
  std::optional<int> other_exit_code;  // One that no run without a profiler had.
  bool was_cut_short = false;          // It did not come to its end, as it does without one.
  std::vector<KnownFault> faults;
};

struct Tryout {
  std::vector<std::string> command;
  std::vector<OwnRun> alone;
  std::vector<TriedProfiler> profilers;
  bool has_learned_calls = false;
};

// Bad options, or a program that does not start, are an InputError.
Tryout RunTryout(const TryoutOptions& options);

}  // namespace stackproof
