#include "analysis/statistics/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/expectation/lint.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// With two, Student's tails ask for hundreds of standard deviations.
constexpr size_t kFewestRuns = 3;

using Measured = std::vector<const AssertionStatistics*>;

std::string DescribeError(const AssertionStatistics& stats, double error) {
  return fmt::format("{:+.2f}{}", error, stats.scale() == Scale::kPoints ? " points" : "%");
}

// A few scattered runs may be too few to prove a bias, and still all miss on one side.
bool FailsByBias(const AssertionStatistics& stats) {
  return (stats.diagnosis == Diagnosis::kBias && stats.DistanceToLimit() < 0) ||
         stats.figures.min > stats.limits.high || stats.figures.max < stats.limits.low;
}

// A failure that the noise of the better runs cannot explain. It may be a bug that shows now and
// then, which a margin that is sized for it would hide. Several such runs would pass for each
// other's noise, so each is held against those nearer to the mark alone. Where the margin is to
// grow, a run that still holds must not be the cause either.
std::optional<Observation> FindOutlier(const AssertionStatistics& stats, bool widens) {
  constexpr size_t kFewestOthers = 4;
  constexpr double kChance = 1e-3;
  std::vector<Observation> best_first = stats.observations;
  std::ranges::stable_sort(best_first, {},
                           [](const Observation& one) { return std::abs(one.figure); });
  // Runs that agree exactly have still been rounded to whole samples.
  const double one_sample = stats.floor ? 100 / stats.floor->events : 0;
  std::vector<double> figures;
  std::set<size_t> runs;
  for (const Observation& one : best_first) {
    // The best few of many are closer together than chance has it.
    if ((widens || !one.holds) && runs.size() >= std::max(kFewestOthers, stats.runs / 3)) {
      const Moments others = MomentsOf(figures);
      const Forecast around_zero = {0, std::max(others.sd, one_sample), runs.size()};
      if (std::abs(one.figure - others.mean) >
          around_zero.MarginFor(kChance / static_cast<double>(stats.figures.n)))
        return one;
    }
    figures.push_back(one.figure);
    runs.insert(one.run);
  }
  return std::nullopt;
}

Real RoundedUp(double margin) { return std::ceil(margin * 10 - 1e-6) / 10; }

bool IsOneSided(const AssertionStatistics& stats) {
  // Where shares are truncated, "percent": 33 is how one writes a third.
  const Interval unbiased = {0, stats.check.is_truncated ? 1.0 : 0.0};
  return !unbiased.Meets({stats.figures.min, stats.figures.max});
}

// The mean's part in a margin is no noise. Without proof of a bias, runs that all lie on one side
// are still no ground to widen it, and nor are runs whose very mean fails.
bool OwesMuchToBias(const AssertionStatistics& stats, Real margin, Real for_noise_alone) {
  const bool is_suspect = IsOneSided(stats) || stats.DistanceToLimit() < 0;
  return (stats.diagnosis == Diagnosis::kBias || is_suspect) && margin > 1.1 * for_noise_alone;
}

// The least error that the audit counts as a fault: a fifth of a value, or 10 points of a share.
// A small share must notice the loss of a third of itself.
Real LargeFault(const AssertionStatistics& stats) {
  if (stats.scale() == Scale::kPercent) return kLargePercent;
  return stats.expected.min > 0 ? std::min(kLargePoints, stats.expected.min / 3) : kLargePoints;
}

// An entry's floor, such as "present", may keep it able to fail; this assertion must be able too.
std::optional<std::string> Emptiness(const Entry* entry, const AssertionStatistics& stats,
                                     Real margin) {
  if (stats.scale() == Scale::kPercent) {
    if (margin >= 100) return "pass even if its stack were absent";
    return std::nullopt;
  }
  const Real share = stats.expected.min;
  if (share - margin <= 0 && stats.expected.max + margin >= 100 - (IsWhole(margin) ? 1 : 0)) {
    return "allow every share";
  }
  if (HoldsWhenAbsent(WithShare(*entry, share, margin)))
    return "pass even if its stack were absent";
  return std::nullopt;
}

// The margin that can be sized for an assertion. Bounds are the user's own, and stay. So does a
// percentage of an expected 0, which is 0 whatever the margin.
std::optional<Real> MarginOf(const EntryAssertion& assertion) {
  using Margin = std::optional<Real>;
  return Visit(
      assertion, [](const ShareNear& near) { return Margin(near.margin); },
      [](const ValueNear& near) {
        return near.value.from_truth || near.value.number != 0 ? Margin(near.margin) : Margin();
      },
      [](const ShareBounds&) { return Margin(); }, [](const ValueBounds&) { return Margin(); },
      [](const Presence&) { return Margin(); }, [](const DistinctCount&) { return Margin(); },
      [](const Scatter&) { return Margin(); }, [](const WholeRound&) { return Margin(); },
      [](const EveryRound& round) { return Margin(round.margin); });
}

std::optional<Proposal> ProposalFor(const BlockAssertion& assertion) {
  using Blank = std::optional<Proposal>;
  return Visit(
      assertion,
      [](const SumNear& near) {
        return near.sum == 0 ? Blank()
                             : Blank({near.place, "the sum of all entries' matches", near.margin});
      },
      [](const UnitIs&) { return Blank(); }, [](const MinSamples&) { return Blank(); },
      [](const PeriodBounds&) { return Blank(); }, [](const SampleRate&) { return Blank(); },
      [](const MaxGap&) { return Blank(); }, [](const Claims&) { return Blank(); },
      [](const PossibleStacks&) { return Blank(); }, [](const WholeProfile&) { return Blank(); });
}

class Calibrator {
 public:
  Calibrator(const Flakiness& flakiness, const CalibrationOptions& options)
      : options_(options),
        folders_(flakiness.folders),
        broken_(flakiness.broken),
        failed_otherwise_(flakiness.failed_otherwise),
        chance_(flakiness.ChanceForEach(options.false_failure_rate)) {
    for (const AssertionStatistics& stats : flakiness.assertions) {
      if (stats.has_margin()) by_path_[stats.check.place.path].push_back(&stats);
    }
  }

  void AddBlock(const Block& block, Calibration& result) {
    if (block.has_intervals) return;  // It measures its own noise.
    bool moves_shared_margin = false;
    for (const BlockAssertion& assertion : block.assertions) {
      const auto blank = ProposalFor(assertion);
      if (!blank) continue;
      const Proposal& sum = result.proposals.emplace_back(Propose(*blank, nullptr));
      moves_shared_margin = sum.margin && sum.margin != sum.current;
      if (moves_shared_margin) {
        result.edits.push_back({block.place.path, kBlockMarginKey, sum.margin.value_or(0)});
      }
    }
    for (const Entry& entry : block.entries) {
      std::optional<Real> current;
      for (const EntryAssertion& assertion : entry.assertions)
        current = std::max(current, MarginOf(assertion));
      if (!current) continue;
      const Proposal& proposal =
          result.proposals.emplace_back(Propose({entry.place, Title(entry), *current}, &entry));
      const Real margin = proposal.margin.value_or(proposal.current);
      // What leaned on the block's margin must not move with it.
      if (margin != proposal.current || (moves_shared_margin && !entry.has_own_margin)) {
        result.edits.push_back({entry.place.path, kEntryMarginKey, margin});
      }
    }
  }

 private:
  Real MarginAround(double mean, const AssertionStatistics& stats) const {
    return RoundedUp(Forecast{mean, stats.figures.sd, stats.runs}.MarginFor(chance_));
  }

  // What a margin of `needed` would cover besides noise.
  std::optional<std::string> WhyNotNoise(const AssertionStatistics& stats, Real needed,
                                         Real current) const {
    const bool widens = needed > current;
    if (const auto outlier = FindOutlier(stats, widens)) {
      return fmt::format(
          "{} is off by {}, far outside the others' noise. Find out why; if the machine was to "
          "blame, leave that run out",
          folders_[outlier->run], DescribeError(stats, outlier->figure));
    }
    if (options_.accept_bias) return std::nullopt;
    const std::string bias = DescribeError(stats, stats.figures.mean);
    const bool fails = FailsByBias(stats);
    if (!fails && !(widens && OwesMuchToBias(stats, needed, MarginAround(0, stats))))
      return std::nullopt;
    if (!fails && stats.diagnosis != Diagnosis::kBias) {
      return fmt::format("{}, by {} on average, so a wider margin may hide a bias; take more runs",
                         IsOneSided(stats) ? "every run is off in the same direction"
                                           : "the runs are off by more than the margin",
                         bias);
    }
    return fmt::format(
        "a bias of {} {}, and a wider margin would hide that. That is a fault of the workload, or "
        "a known_bug of the profiler; --accept-bias covers it anyway",
        bias, stats.failed > 0 ? "fails it" : "will fail it now and then");
  }

  // A bias that the user has accepted does not count towards the width.
  std::optional<std::string> Blindness(const AssertionStatistics& stats, Real margin) const {
    const Real accepted =
        options_.accept_bias && (stats.diagnosis == Diagnosis::kBias || FailsByBias(stats))
            ? std::abs(stats.figures.mean)
            : 0;
    const Real fault = LargeFault(stats);
    if (margin - accepted < fault) return std::nullopt;
    return fmt::format("miss a fault of {}{}", FormatFixed(fault, 1),
                       stats.scale() == Scale::kPoints ? " points" : "%");
  }

  // An entry with both a share and a value has one margin for the two.
  Proposal Propose(Proposal proposal, const Entry* entry) {
    const Measured& measured = by_path_[proposal.place.path];
    const auto refuse = [&](std::string why) {
      proposal.remark = std::move(why);
      return proposal;
    };
    if (broken_ > 0)
      return refuse(Plural(broken_, "run") +
                    " broke or had nothing to judge; find out why, or leave them out");
    if (measured.empty()) return refuse("no run measured this figure");
    if (std::ranges::any_of(measured,
                            [](const auto* stats) { return stats->check.known_bug.has_value(); })) {
      proposal.margin = proposal.current;
      proposal.remark = "the assertion shows a known bug, so its margin is not changed";
      return proposal;
    }
    Real margin = 0;
    for (const AssertionStatistics* stats : measured) {
      if (stats->runs < kFewestRuns) {
        return refuse(
            fmt::format("at least {} runs are needed, and only {} measured it; 10 is a good start",
                        kFewestRuns, stats->runs));
      }
      // Runs that agree and hold say nothing of how small a margin may be, and ask for no more.
      const bool stays = stats->figures.sd == 0 && stats->failed == 0;
      const Real needed = stays ? proposal.current : MarginAround(stats->figures.mean, *stats);
      if (auto why = WhyNotNoise(*stats, needed, proposal.current)) return refuse(std::move(*why));
      if (stats->diagnosis == Diagnosis::kBias)
        proposal.remark = "it also covers a bias of " + DescribeError(*stats, stats->figures.mean);
      margin = std::max(margin, needed);
    }
    for (const AssertionStatistics* stats : measured) {
      auto why = Emptiness(entry, *stats, margin);
      if (!why && margin != proposal.current) why = Blindness(*stats, margin);
      if (!why) continue;
      return refuse(fmt::format(
          "it needs a margin of {}, with which it would {}; take more runs, or longer ones",
          FormatNumber(margin), *why));
    }
    if (failed_otherwise_ > 0) {
      return refuse(Plural(failed_otherwise_, "run") +
                    " failed in a way that noise cannot explain; find out why, or leave them out");
    }
    proposal.margin = margin;
    return proposal;
  }

  CalibrationOptions options_;
  std::vector<std::string> folders_;
  size_t broken_;
  size_t failed_otherwise_;
  double chance_;
  std::map<std::string, Measured> by_path_;
};

}  // namespace

bool Calibration::AnyRefused() const {
  return std::ranges::any_of(proposals, [](const Proposal& one) { return !one.margin; });
}

Calibration Calibrate(const Expectation& expectation, const Flakiness& flakiness,
                      const CalibrationOptions& options) {
  Calibration result;
  Calibrator calibrator(flakiness, options);
  for (const Block& block : expectation.blocks) calibrator.AddBlock(block, result);
  return result;
}

}  // namespace stackproof
