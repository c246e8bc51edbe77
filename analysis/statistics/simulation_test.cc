// Seeded simulations: do the intervals, chances and tests keep the rates that they claim?

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "analysis/statistics/calibration.h"
#include "analysis/statistics/comparison.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

using Verdict = Comparison::Verdict;

class Simulation : public testing::Test {
 protected:
  template <typename Trial>
  double RateOf(int trials, const Trial& trial) {
    int count = 0;
    for (int i = 0; i < trials; ++i) count += trial() ? 1 : 0;
    const double rate = static_cast<double>(count) / trials;
    RecordProperty("rate " + std::to_string(++rates_), std::to_string(rate));
    return rate;
  }

  // Three standard errors of a rate that is counted in so many trials.
  static double Slack(double rate, int trials) { return 3 * std::sqrt(rate * (1 - rate) / trials); }

  Moments Normal(size_t n, double mean, double sd) {
    std::vector<double> values(n);
    for (double& value : values) value = std::normal_distribution(mean, sd)(random_);
    return MomentsOf(values);
  }

  // A run of 600 samples, held against "percent": 33.3.
  RunResult ShareRun(double true_share, Real margin) {
    AssertionResult check = {
        .kind = ShareNear::kKind, .quantity = Quantity::kShare, .unit = "%", .events = 600};
    CompareShare(check, std::binomial_distribution(600, true_share / 100)(random_), 600, 33.3,
                 margin, false);
    return {.blocks = {{.assertions = {check}}}};
  }

  Flakiness TenRuns(double true_share, Real margin) {
    std::vector<RunResult> runs(10);
    for (RunResult& run : runs) run = ShareRun(true_share, margin);
    return StudyRuns(runs);
  }

  // About 1000 samples on two heavy stacks and twenty light ones. The weights themselves also
  // wobble from run to run, which a test on pooled samples would take for a difference.
  std::vector<RunAmounts> Build(size_t count, double shift = 0, double scale = 1) {
    std::vector<RunAmounts> runs(count);
    for (RunAmounts& run : runs) {
      TypeAmounts& amounts = run["cpu-time"];
      for (int stack = 0; stack < 22; ++stack) {
        const double share = stack == 0 ? 30 + shift : (stack == 1 ? 50 - shift : 1);
        const double weight = 10 * share * scale * std::lognormal_distribution(0.0, 0.02)(random_);
        const double samples = std::poisson_distribution(weight)(random_);
        amounts.parts[{Part::kStack, std::to_string(stack)}] = samples;
        amounts.total += samples;
        // Each sample is at one of two lines of its function.
        const double first = std::binomial_distribution(static_cast<int>(samples), 0.7)(random_);
        amounts.parts[{Part::kFunction, std::to_string(stack)}] = samples;
        amounts.parts[{Part::kLine, std::to_string(stack), "10"}] = first;
        amounts.parts[{Part::kLine, std::to_string(stack), "11"}] = samples - first;
        amounts.self[std::to_string(stack)] = samples;
      }
    }
    return runs;
  }

  // What NAME.Compare finds for five runs of each build, which `share` gives by their number.
  template <typename Share>
  Verdict TwoBuilds(Real margin, const Share& share) {
    std::vector<RunFigures> runs = FeaturesOf(Build(10), {});
    for (size_t i = 0; i < runs.size(); ++i) runs[i].merge(ErrorsOf(ShareRun(share(i), margin)));
    return Compare(std::span(runs).first(5), std::span(runs).last(5), {.false_alarm_rate = 0.01})
        .verdict;
  }

  std::mt19937_64 random_{20};
  int rates_ = 0;
};

TEST_F(Simulation, PassRateIntervalsCover) {
  for (const int runs : {3, 10, 50}) {
    for (const double rate : {0.5, 0.9, 0.99}) {
      const double covered = RateOf(1000, [&] {
        const int passed = std::binomial_distribution(runs, rate)(random_);
        return RateInterval(passed, runs, 0.95).Has(rate);
      });
      EXPECT_GE(covered, 0.95 - Slack(0.95, 1000)) << runs << " runs at " << rate;
    }
  }
  // The table's values, so that an interval of 0 to 1 does not pass.
  EXPECT_NEAR(RateInterval(10, 10, 0.95).low, 0.6915, 1e-4);
  EXPECT_NEAR(RateInterval(9, 10, 0.95).low, 0.5550, 1e-4);
  EXPECT_NEAR(RateInterval(9, 10, 0.95).high, 0.9975, 1e-4);
}

TEST_F(Simulation, IntervalsOfMeansAndSpreadsCover) {
  const double slack = Slack(0.95, 4000);
  EXPECT_NEAR(RateOf(4000, [&] { return MeanInterval(Normal(5, 7, 2), 0.95).Has(7); }), 0.95,
              slack);
  EXPECT_NEAR(RateOf(4000, [&] { return SdInterval(Normal(5, 7, 2), 0.95).Has(2); }), 0.95, slack);
  const auto covers_difference = [&] {
    const Moments from = Normal(6, 7, 1);
    return DifferenceInterval(from, Normal(10, 12, 3), 0.95).Has(5);
  };
  EXPECT_NEAR(RateOf(4000, covers_difference), 0.95, slack);
}

TEST_F(Simulation, NoiseIsRarelyCalledBiasAndBiasIsFound) {
  const auto is_biased = [&](double share) {
    return TenRuns(share, 5).assertions.at(0).diagnosis == Diagnosis::kBias;
  };
  EXPECT_LE(RateOf(2000, [&] { return is_biased(33.3); }), 0.01 + Slack(0.01, 2000));
  EXPECT_GE(RateOf(500, [&] { return is_biased(36.3); }), 0.9);
}

TEST_F(Simulation, TheChanceOfAFalseFailureIsNearTheTrueOneAndErrsHigh) {
  const double real = RateOf(20'000, [&] { return !ShareRun(33.3, 3).passed(); });
  double estimated = 0;
  for (int i = 0; i < 500; ++i)
    estimated += TenRuns(33.3, 3).assertions[0].failure_chance.value_or(0) / 500;
  EXPECT_THAT(estimated, testing::AllOf(testing::Ge(real), testing::Le(1.7 * real)));
}

TEST_F(Simulation, TheFloorIsTheSpreadOfRandomSampling) {
  std::vector<RunResult> runs(2000);
  for (RunResult& run : runs) run = ShareRun(33.3, 3);
  const AssertionStatistics stats = StudyRuns(runs).assertions.at(0);
  EXPECT_NEAR(stats.floor.value_or(SamplingFloor{}).sd, stats.figures.sd, 0.05 * stats.figures.sd);
}

TEST_F(Simulation, CalibratedMarginsKeepTheirFalseFailureRate) {
  const Expectation expectation = {
      .blocks = {
          {.entries = {{.selector = {.regex = "a"}, .assertions = {ShareNear{{33.3}, 3}}}}}}};
  const double failed = RateOf(3000, [&] {
    const Calibration calibration = Calibrate(expectation, TenRuns(33.3, 3), {0.05});
    return !ShareRun(33.3, calibration.proposals.at(0).margin.value_or(0)).passed();
  });
  EXPECT_LE(failed, 0.05 + Slack(0.05, 3000));
  EXPECT_GE(failed, 0.02) << "the margins are wider than they need to be";
}

TEST_F(Simulation, CalibrateWidensNoMarginForABias) {
  const Expectation expectation = {
      .blocks = {
          {.entries = {{.selector = {.regex = "a"}, .assertions = {ShareNear{{33.3}, 4}}}}}}};
  const auto is_widened = [&](double share) {
    return Calibrate(expectation, TenRuns(share, 4)).proposals.at(0).margin > 4;
  };
  EXPECT_GE(RateOf(300, [&] { return is_widened(33.3); }), 0.85);
  EXPECT_LE(RateOf(300, [&] { return is_widened(36.8); }), 0.03);
}

TEST_F(Simulation, CompareKeepsItsFalseAlarmRate) {
  for (const auto& sizes : {std::pair(5, 5), std::pair(3, 6)}) {
    const double alarms = RateOf(1000, [&] {
      const auto base = Build(sizes.first);
      return Compare(base, Build(sizes.second)).verdict != Verdict::kNoDifference;
    });
    EXPECT_NEAR(alarms, 0.05, Slack(0.05, 1000));
  }
}

TEST_F(Simulation, CompareFindsAShiftOfFivePoints) {
  const double found = RateOf(100, [&] {
    const auto base = Build(10);
    const Comparison comparison = Compare(base, Build(10, 5));
    const Difference& largest = comparison.differences.at(1);
    return largest.is_significant && (largest.name == "0" || largest.name == "1") &&
           std::abs(std::abs(largest.change()) - 5) < 2.5;
  });
  EXPECT_GE(found, 0.95);
}

TEST_F(Simulation, CompareFindsLostSamplesThatLeaveSharesAlone) {
  const double found = RateOf(100, [&] {
    const auto base = Build(5);
    return Compare(base, Build(5, 0, 0.75)).differences.at(0).is_significant;
  });
  EXPECT_GE(found, 0.95);
}

TEST_F(Simulation, CompareFindsAFaultThatShowsInFourRunsOfFive) {
  const double found = RateOf(100, [&] {
    const auto base = Build(5);
    auto head = Build(4, -29);
    head.push_back(Build(1).front());
    return Compare(base, head).verdict == Verdict::kDiffer;
  });
  EXPECT_GE(found, 0.95);
}

TEST_F(Simulation, TwoEqualBuildsSeldomFailTheirTestEvenIfSomeRunsFail) {
  // At these margins, noise fails about 1% and 10% of runs.
  for (const Real margin : {5.0, 3.2}) {
    const double accused = RateOf(1000, [&] {
      return TwoBuilds(margin, [](size_t) { return 33.3; }) != Verdict::kNoDifference;
    });
    EXPECT_LE(accused, 0.01 + Slack(0.01, 1000)) << static_cast<double>(margin);
  }
}

TEST_F(Simulation, ABuildThatFailsMostOfItsRunsFailsItsTest) {
  for (const size_t failures : {3, 4}) {
    const double found = RateOf(100, [&] {
      return TwoBuilds(6, [&](size_t run) { return run >= 10 - failures ? 45 : 33.3; }) !=
             Verdict::kNoDifference;
    });
    EXPECT_GE(found, 0.95) << failures;
  }
}

}  // namespace
}  // namespace stackproof
