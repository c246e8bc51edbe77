#include "analysis/statistics/overhead_estimate.h"

#include <gtest/gtest.h>

#include <random>

namespace stackproof {
namespace {

// The runtime's own threads take 0.2 s in both runs.
RunCost Cost(double work, double profilers_threads, double elapsed) {
  return {
      .steady_cpu_sec = work + 0.2 + profilers_threads, .work_cpu_sec = work, .work_sec = elapsed};
}

TEST(OverheadEstimate, TakesTheProfilersThreadsOverTheElapsedTime) {
  for (const double elapsed : {2.0, 6.0}) {
    const CostPair pair = {Cost(1, 0, elapsed), Cost(1.02, 0.03 * elapsed, elapsed)};
    const Overhead overhead = EstimateOverhead({pair, pair});
    EXPECT_NEAR(overhead.own_cpu_percent.estimate, 3, 1e-9);
    EXPECT_NEAR(overhead.cpu_percent.estimate, 5, 1e-9);
  }
}

TEST(OverheadEstimate, ItsIntervalCoversTheCostThoughSomeProcessesAreSlow) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test is repeatable.
  std::normal_distribution noise(1.0, 0.015);
  std::bernoulli_distribution is_slow(0.04);
  const auto work = [&](double seconds) {
    return Cost(seconds * noise(random) * (is_slow(random) ? 1.3 : 1), 0, 2);
  };
  constexpr int kTrials = 1000;
  int covered = 0;
  int narrow = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<CostPair> pairs(16);
    for (CostPair& pair : pairs) pair = {work(1), work(1.03)};
    const Estimate cost = EstimateOverhead(pairs).cpu_percent;
    covered += cost.low <= 3 && cost.high >= 3 ? 1 : 0;
    narrow += cost.high - cost.low < 4 ? 1 : 0;
  }
  EXPECT_NEAR(covered, 0.95 * kTrials, 0.025 * kTrials);
  EXPECT_GT(narrow, 0.8 * kTrials);
}

}  // namespace
}  // namespace stackproof
