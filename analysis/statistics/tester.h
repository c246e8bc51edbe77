// Gathers measures of the runs of two builds, tests them together, and gives the verdict.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analysis/statistics/comparison.h"
#include "analysis/statistics/permutation.h"

namespace stackproof {

// Which changes of a measure count, in its own unit.
struct Stakes {
  double least_change = 0;     // A smaller one is no finding, however steady it is.
  double large_change = 0;     // A run that is off by this much may be a lapse. 0 if none is.
  bool may_only_fall = false;  // A rise is no finding.
  bool is_best_at_zero = false;

  bool IsGain(double from, double to) const {
    return is_best_at_zero && std::abs(from) - std::abs(to) > least_change;
  }
};

class Tester {
 public:
  Tester(size_t base_runs, size_t head_runs, const ComparisonOptions& options);

  bool has_enough_runs() const { return result.why_not.empty(); }
  std::pair<Moments, Moments> BySide(std::span<const double> values) const;

  void Add(Difference difference, Measures measures, const Stakes& stakes = {});
  void AddDoubt(std::string why) { doubts_.push_back(std::move(why)); }

  Comparison Test() &&;

  Comparison result;

 private:
  void FindLapses();
  void CountRuns(size_t index);

  std::vector<Measures> measures_;  // These two have one for each difference.
  std::vector<Stakes> stakes_;
  std::vector<std::string> doubts_;
};

}  // namespace stackproof
