#include "analysis/statistics/overhead_estimate.h"

#include <cmath>

#include "analysis/intervals/textbook.h"

namespace stackproof {
namespace {

constexpr double kConfidence = 0.95;

template <typename Change>
Estimate MeanOf(const std::vector<CostPair>& pairs, const Change& change) {
  std::vector<double> changes;
  changes.reserve(pairs.size());
  for (const CostPair& pair : pairs) changes.push_back(change(pair));
  const Moments moments = MomentsOf(changes);
  const Interval interval = MeanInterval(moments, kConfidence);
  return {moments.mean, interval.low, interval.high};
}

Estimate DifferenceOf(const std::vector<CostPair>& pairs, double RunCost::* figure) {
  return MeanOf(pairs,
                [&](const CostPair& pair) { return pair.with.*figure - pair.without.*figure; });
}

// By logarithms: a plain mean of ratios would turn noise into overhead.
Estimate PercentMoreOf(const std::vector<CostPair>& pairs, double RunCost::* figure) {
  const Estimate logs = MeanOf(pairs, [&](const CostPair& pair) {
    return std::log(pair.with.*figure / pair.without.*figure);
  });
  return {100 * std::expm1(logs.estimate), 100 * std::expm1(logs.low), 100 * std::expm1(logs.high)};
}

}  // namespace

Overhead EstimateOverhead(std::vector<CostPair> pairs) {
  Overhead overhead = {.cpu_percent = PercentMoreOf(pairs, &RunCost::cpu_sec),
                       .steady_cpu_percent = PercentMoreOf(pairs, &RunCost::steady_cpu_sec),
                       .wall_percent = PercentMoreOf(pairs, &RunCost::wall_sec),
                       .rss_mb = DifferenceOf(pairs, &RunCost::rss_mb),
                       .distortion_points = DifferenceOf(pairs, &RunCost::calls_percent)};
  overhead.pairs = std::move(pairs);
  return overhead;
}

}  // namespace stackproof
