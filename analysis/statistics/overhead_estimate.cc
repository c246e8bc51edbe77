#include "analysis/statistics/overhead_estimate.h"

#include <algorithm>
#include <cmath>

#include "analysis/intervals/textbook.h"

namespace stackproof {
namespace {

constexpr double kChanceOfAMiss = 0.05;
// Now and then a process is slower throughout, as by the layout of its memory.
constexpr double kTrimmedAtEachEnd = 0.2;

template <typename Change>
std::vector<double> ChangesOf(const std::vector<CostPair>& pairs, const Change& change) {
  std::vector<double> changes(pairs.size());
  std::ranges::transform(pairs, changes.begin(), change);
  return changes;
}

Estimate DifferenceOf(const std::vector<CostPair>& pairs, double RunCost::* figure,
                      double scale = 1) {
  return TrimmedMean(ChangesOf(pairs, [&](const CostPair& pair) {
    return scale * (pair.with.*figure - pair.without.*figure);
  }));
}

// A runtime's compilers and collectors have threads too, and those are in both runs.
double OwnShareOf(const CostPair& pair) {
  const auto beside = [](const RunCost& run) { return run.steady_cpu_sec - run.work_cpu_sec; };
  return (beside(pair.with) - beside(pair.without)) / pair.with.work_sec;
}

}  // namespace

Estimate TrimmedMean(std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const auto cut = static_cast<size_t>(kTrimmedAtEachEnd * count);
  const auto kept = std::span(values).subspan(cut, values.size() - 2 * cut);
  const double mean = MomentsOf(kept).mean;
  for (double& value : values) value = std::clamp(value, kept.front(), kept.back());
  const auto left = static_cast<double>(kept.size());
  const double reach = StudentReach(left - 1, kChanceOfAMiss) * MomentsOf(values).sd *
                       std::sqrt((count - 1) / (left * (left - 1)));
  return {mean, mean - reach, mean + reach};
}

// By logarithms: a plain mean of ratios would turn noise into overhead.
Estimate PercentMore(std::vector<double> ratios) {
  constexpr double kLeastRatio = 0.01;
  for (double& ratio : ratios) ratio = std::log(std::max(ratio, kLeastRatio));
  const Estimate logs = TrimmedMean(std::move(ratios));
  return {100 * std::expm1(logs.estimate), 100 * std::expm1(logs.low), 100 * std::expm1(logs.high)};
}

Overhead EstimateOverhead(std::vector<CostPair> pairs) {
  const auto steady_ratio = [](const CostPair& pair) {
    return pair.with.work_cpu_sec / pair.without.work_cpu_sec + OwnShareOf(pair);
  };
  const auto own_percent = [](const CostPair& pair) { return 100 * OwnShareOf(pair); };
  Overhead overhead = {.cpu_percent = PercentMore(ChangesOf(pairs, steady_ratio)),
                       .own_cpu_percent = TrimmedMean(ChangesOf(pairs, own_percent)),
                       .start_ms = DifferenceOf(pairs, &RunCost::start_cpu_sec, 1000),
                       .rss_mb = DifferenceOf(pairs, &RunCost::rss_mb),
                       .distortion_points = DifferenceOf(pairs, &RunCost::calls_percent)};
  overhead.pairs = std::move(pairs);
  return overhead;
}

}  // namespace stackproof
