// Flakiness, calibration and comparison for people. Each piece is escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/results/run_set.h"
#include "analysis/statistics/calibration.h"
#include "analysis/statistics/comparison.h"
#include "analysis/statistics/flakiness.h"

namespace stackproof {

// What run lengths are worked out for.
struct Wanted {
  double chance = kDefaultFalseFailureRate;  // For one measurement.
  std::optional<double> margin;              // By default, each assertion's own.

  double MarginOf(const AssertionStatistics& stats) const {
    return margin.value_or(static_cast<double>(stats.check.margin.value_or(0)));
  }
};

// "9/10 (90.0%), 95% interval 55.5% to 99.7%"
std::string DescribePassRate(const Flakiness& flakiness);
// A line for each, with its break before it.
std::string DescribeFailedRuns(const RunSet& set);

// "33% ± 5 points", with the mean of the truths. Empty if there are no figures. Not escaped.
std::string DescribeExpected(const AssertionStatistics& stats);

// A few lines: the figures, the distance to the limit, noise or bias, and the sampling floor.
std::vector<std::string> DescribeStatistics(const AssertionStatistics& stats, const Wanted& wanted);

// All assertions, with a line break at the end.
std::string DescribeFlakiness(const Flakiness& flakiness, const Wanted& wanted);
// The same for a test's own runs, and then their pass rate and those that failed.
std::string DescribeRuns(const RunSet& set);

std::string DescribeCalibration(const Calibration& calibration, double false_failure_rate);
std::string DescribeComparison(const Comparison& comparison);

}  // namespace stackproof
