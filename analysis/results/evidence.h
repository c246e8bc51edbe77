// What a figure's interval is made from, and what it comes to. docs/intervals.md has the rules.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stackproof {

// Runs are pooled up to this many.
inline constexpr size_t kMostPooledRuns = 8;

// One figure in one round. Round 0 has all that belongs to no round.
struct RoundTally {
  uint32_t round = 0;
  double measured = 0;
  double of = 0;  // What a share is taken of.
  double truth = 0;
  double truth_of = 0;
  double events = 0;  // How many samples `of` is made of, if that is known.
};

using RunTallies = std::vector<RoundTally>;

enum class ErrorKind : uint8_t {
  kTotal,       // In percent of the truth.
  kShare,       // In points.
  kExcess,      // As a total, where only too much is wrong.
  kMishaps,     // The percentage of samples that are wrong.
  kFirstRound,  // The seconds that this round lacks, beside the others.
  kLastRound,
};

// Whether too little is as wrong as too much.
inline bool IsTwoSided(ErrorKind kind) {
  return kind == ErrorKind::kTotal || kind == ErrorKind::kShare;
}

struct Evidence {
  ErrorKind kind = ErrorKind::kTotal;
  double margin = 0;  // What the interval must lie within.
  // An error within the tolerance holds without an interval, as nothing is sampled or only a fault
  // must be proved.
  bool trusts_small_errors = false;
  std::vector<RunTallies> runs;     // The latest is last.
  std::optional<double> tolerance;  // If it is not that of its kind.
  bool needs_samples = false;       // A share of none is not one without an error.
};

// The runs so far of each figure that a further run is pooled with. See AssertionResult::key.
using EarlierRuns = std::map<std::string, std::vector<RunTallies>>;

enum class Ruling : uint8_t { kHolds, kFails, kWantsMoreRuns, kTooNoisy };

struct Weighed {
  Ruling ruling = Ruling::kWantsMoreRuns;
  double error = 0;                                   // Of all runs,
  double latest_error = 0;                            // and of the latest alone.
  std::optional<std::pair<double, double>> interval;  // 95%.
  double tolerance = 0;                               // An error beyond it is a fault.
  bool is_likely_off = false;                         // Its interval is beyond the tolerance.
  size_t runs = 0;
  size_t rounds = 0;       // 0 if whole runs stand in for them.
  double runs_needed = 0;  // If it is too noisy.
};

}  // namespace stackproof
