// Simulated profilers, right and wrong, under the rule that decides cells.

#include "analysis/intervals/weigh.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <random>

namespace stackproof {
namespace {

constexpr std::array kRounds = {0.073, 0.113, 0.089, 0.131, 0.097,
                                0.127, 0.083, 0.109, 0.101, 0.077};

// Samples come at random moments, in bursts that all land on one stack.
struct Sampler {
  double samples = 600;  // In a run.
  double burst = 1;      // So many times the variance of independent samples.
  double skew = 0;       // The weights are log-normal, with this sigma.
  bool has_rounds = true;
  double gain = 1;
  double share_of_a = 1.0 / 3;
  double impossible = 0;
};

class SimulatedCell {
 public:
  SimulatedCell(const Sampler& sampler, std::mt19937& random)
      : sampler_(sampler), random_(random) {}

  // The worst ruling on its total, its share and its stacks, after all the runs that it takes.
  Ruling Decide() {
    while (true) {
      AddRun();
      const std::array rulings = {Weigh(total).ruling, Weigh(share).ruling, Weigh(stacks).ruling};
      if (std::ranges::count(rulings, Ruling::kFails) > 0) return Ruling::kFails;
      if (std::ranges::count(rulings, Ruling::kWantsMoreRuns) == 0)
        return std::ranges::max(rulings);
    }
  }

  Evidence total = {.kind = ErrorKind::kTotal, .margin = 10};
  Evidence share = {.kind = ErrorKind::kShare, .margin = 4};
  Evidence stacks = {.kind = ErrorKind::kMishaps, .margin = kMostMishapsPercent};

 private:
  double Draw(double part_of_run, double burst) {
    if (part_of_run == 0) return 0;
    const int bursts = std::poisson_distribution(part_of_run * sampler_.samples / burst)(random_);
    if (sampler_.skew == 0) return bursts * burst;
    std::lognormal_distribution weight(-sampler_.skew * sampler_.skew / 2, sampler_.skew);
    double sum = 0;
    for (int i = 0; i < bursts; ++i) sum += burst * weight(random_);
    return sum;
  }

  void AddRun() {
    for (Evidence* figure : {&total, &share, &stacks}) figure->runs.emplace_back();
    for (uint32_t i = 0; i < (sampler_.has_rounds ? kRounds.size() : 1); ++i) {
      const uint32_t round = sampler_.has_rounds ? i + 1 : 0;
      const double length = sampler_.has_rounds ? kRounds.at(i) : 1;
      const double a = sampler_.gain * Draw(length * sampler_.share_of_a, sampler_.burst);
      const double b = sampler_.gain * Draw(length * (1 - sampler_.share_of_a), sampler_.burst);
      const double truth = length * sampler_.samples;
      const double wrong = Draw(length * sampler_.impossible, std::max(sampler_.burst, 1.0));
      total.runs.back().push_back({.round = round, .measured = a + b, .truth = truth});
      share.runs.back().push_back({round, a, a + b, truth / 3, truth});
      stacks.runs.back().push_back(
          {.round = round, .measured = wrong, .of = truth, .events = truth});
    }
  }

  const Sampler& sampler_;
  std::mt19937& random_;
};

int CountOf(Ruling ruling, const Sampler& sampler, int cells) {
  std::mt19937 random(1);
  int count = 0;
  for (int i = 0; i < cells; ++i)
    count += SimulatedCell(sampler, random).Decide() == ruling ? 1 : 0;
  return count;
}

const std::array<Sampler, 7> kRightSamplers = {
    {{.burst = 0.01},
     {},
     {.burst = 13},
     {.samples = 6000, .burst = 13},
     {.samples = 300, .skew = 1},
     {.has_rounds = false},
     {.samples = 6000, .burst = 13, .impossible = 0.0005}}};

// SIMULATED_CELLS=100000 gives the figures of docs/intervals.md.
TEST(Intervals, ARightProfilerFailsLessThanOnceInTenThousandCells) {
  const char* asked = std::getenv("SIMULATED_CELLS");
  const int cells = asked == nullptr ? 300 : std::stoi(asked);
  for (size_t i = 0; i < kRightSamplers.size(); ++i) {
    const int failed = CountOf(Ruling::kFails, kRightSamplers.at(i), cells);
    RecordProperty("failed_" + std::to_string(i), failed);
    EXPECT_LT(failed, cells / 10'000.0) << "sampler " << i;
  }
}

TEST(Intervals, APreciseProfilerIsDecidedByOneRun) {
  std::mt19937 random(1);
  const Sampler precise = {.burst = 0.01};
  for (int i = 0; i < 100; ++i) {
    SimulatedCell cell(precise, random);
    ASSERT_EQ(cell.Decide(), Ruling::kHolds);
    EXPECT_EQ(cell.total.runs.size(), 1);
  }
}

TEST(Intervals, ANoisyProfilerHoldsAfterMoreRuns) {
  EXPECT_GE(CountOf(Ruling::kHolds, {}, 200), 195);
}

TEST(Intervals, SmallFaultsOfAPreciseProfilerFail) {
  for (const Sampler& faulty : {Sampler{.burst = 0.01, .gain = 1.05},
                                {.burst = 0.01, .gain = 0.95},
                                {.burst = 0.01, .share_of_a = 1.0 / 3 + 0.03},
                                {.samples = 1200, .burst = 0.01, .impossible = 0.01}}) {
    EXPECT_GE(CountOf(Ruling::kFails, faulty, 200), 190);
  }
}

TEST(Intervals, NoiseHidesNoFaultBeyondTheMargin) {
  for (const double burst : {1.0, 13.0}) {
    EXPECT_LE(CountOf(Ruling::kHolds, {.burst = burst, .gain = 1.15}, 300), 3);
    EXPECT_LE(CountOf(Ruling::kHolds, {.burst = burst, .share_of_a = 0.4}, 300), 3);
  }
}

TEST(Intervals, TooMuchNoiseIsUndecidedAndSaysHowManyRunsWouldDecide) {
  std::mt19937 random(1);
  const Sampler noisy = {.samples = 300, .burst = 13};
  SimulatedCell cell(noisy, random);
  ASSERT_EQ(cell.Decide(), Ruling::kTooNoisy);
  const Weighed share = Weigh(cell.share);
  EXPECT_EQ(share.runs, kMostPooledRuns);
  EXPECT_GT(share.runs_needed, kMostPooledRuns);
}

}  // namespace
}  // namespace stackproof
