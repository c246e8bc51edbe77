// What repeated runs say about each assertion of one expectation.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/intervals/textbook.h"
#include "analysis/results/run_result.h"

namespace stackproof {

inline constexpr double kPassRateConfidence = 0.95;
// Higher, since it is asked of every assertion.
inline constexpr double kBiasConfidence = 0.99;
// For a whole run, unless the user names another.
inline constexpr double kDefaultFalseFailureRate = 0.01;

// What an assertion's figures are given in. A truth differs from run to run, so where there is an
// expected value they are errors against it, in the margin's own unit.
enum class Scale : uint8_t { kPoints, kPercent, kAsMeasured };

Scale ScaleOf(const AssertionResult& check);

enum class Diagnosis : uint8_t {
  kTooFewRuns,
  kSteady,    // The same figure every time.
  kNoise,     // It scatters, and its mean cannot be told from the expected value.
  kBias,      // Its mean is away from the expected value.
  kKnownBug,  // It is away as the scenario says that it must be.
};

// The spread that chance alone gives, if samples fall at random.
struct SamplingFloor {
  double events = 0;
  double sd = 0;
  double seconds = 0;  // Of the runs. 0 if they have no duration.

  // How many times as many samples it takes to leave `margin` with only this chance.
  double GrowthFor(double margin, double chance) const;
};

struct Observation {
  size_t run = 0;
  double figure = 0;
  bool holds = false;
};

struct AssertionStatistics {
  AssertionResult check;  // From the first run that met its known bug, or else that measured it.
  std::string profile_type;
  std::vector<Observation> observations;  // A run has one for each profile that is judged alone.
  size_t runs = 0;                        // That have an observation.
  size_t judged = 0;
  size_t failed = 0;        // Those that could not be judged included.
  size_t undecided = 0;     // Those of them that a disturbance can explain. They give no figure.
  size_t held_instead = 0;  // Of showing a known bug that others showed.

  Moments figures;
  Moments actual;    // In the check's unit,
  Moments expected;  // as is this.
  Interval limits;

  Diagnosis diagnosis = Diagnosis::kTooFewRuns;
  std::optional<Interval> mean_interval;
  std::optional<double> failure_chance;  // That one more run fails it.
  std::optional<SamplingFloor> floor;

  Scale scale() const { return ScaleOf(check); }
  bool has_margin() const { return scale() != Scale::kAsMeasured; }
  double observations_per_run() const {
    return static_cast<double>(observations.size()) / static_cast<double>(runs);
  }
  // From the mean to the nearer limit. Negative if the mean lies outside.
  double DistanceToLimit() const;
};

struct Flakiness {
  size_t runs = 0;
  size_t passed = 0;
  size_t undecided = 0;
  size_t failed_otherwise = 0;  // For a cause that no margin cures, whatever else they missed.
  size_t broken = 0;            // Those of them that give no figures: see RunResult::WhyBroken.
  Interval pass_rate;
  std::vector<std::string> folders;
  std::vector<std::string> profilers;           // Their versions and settings, each line once.
  std::vector<AssertionStatistics> assertions;  // In the order of their lines.

  // The share of a run's false-failure rate that falls to each measurement with a margin.
  double ChanceForEach(double rate) const;
};

Flakiness StudyRuns(std::span<const RunResult> runs);

}  // namespace stackproof
