#include "analysis/intervals/weigh.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "analysis/intervals/textbook.h"

namespace stackproof {
namespace {

constexpr double kUsualChance = 0.05;
// A cell may fail falsely once in 10,000 runs, and it looks at several figures up to eight times.
// weigh_test.cc simulates that.
constexpr double kChanceOfAccusing = 5e-6;
// With more than this outside its rounds, they say too little of a run.
constexpr double kMostOutsideRounds = 0.1;
// An excess is looked for just there.
constexpr double kMostExcessOutsideRounds = 0.5;
// Fewer rounds cannot show how bursty mishaps are, so the worst that real samplers had is assumed.
constexpr size_t kFewestToShowBursts = 6;
constexpr double kWorstBurstiness = 13;

// Counts are whole, so two or three runs can agree by chance, and then seem to have no noise.
constexpr size_t kFewestRunsToAccuse = 4;

double ToleranceOf(ErrorKind kind) {
  if (kind == ErrorKind::kTotal || kind == ErrorKind::kExcess) return 3;
  if (kind == ErrorKind::kShare) return 1.5;
  return 0.1;  // Percent of the samples, or seconds.
}

RoundTally Plus(RoundTally sum, const RoundTally& more, double times = 1) {
  sum.measured += times * more.measured;
  sum.of += times * more.of;
  sum.truth += times * more.truth;
  sum.truth_of += times * more.truth_of;
  sum.events += times * more.events;
  return sum;
}

RoundTally SumOf(std::span<const RoundTally> tallies) {
  RoundTally sum;
  for (const RoundTally& tally : tallies) sum = Plus(sum, tally);
  return sum;
}

double Percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

double ErrorOf(ErrorKind kind, const RoundTally& sum) {
  if (kind == ErrorKind::kMishaps) return Percent(sum.measured, sum.of);
  if (kind != ErrorKind::kShare) return Percent(sum.measured - sum.truth, sum.truth);
  return Percent(sum.measured, sum.of) - Percent(sum.truth, sum.truth_of);
}

bool TellsRoundsApart(ErrorKind kind, const RunTallies& run) {
  const double most = kind == ErrorKind::kExcess ? kMostExcessOutsideRounds : kMostOutsideRounds;
  const auto outside = std::ranges::find(run, 0U, &RoundTally::round);
  if (outside == run.end()) return run.size() > 1;
  const RoundTally all = SumOf(run);
  return run.size() > 2 &&
         std::max(outside->measured, outside->of) <= most * std::max(all.measured, all.of);
}

// An estimate, and how it scatters.
struct Spread {
  double error = 0;
  double standard_error = 0;
  size_t units = 0;  // The rounds, or else the runs, that it is known from.
  size_t rounds = 0;
  double events = 0;
};

// Leaves out each unit in turn. That suits ratios, and rounds of uneven length and noise.
Spread Jackknife(ErrorKind kind, std::span<const RunTallies> runs) {
  const bool has_rounds =
      std::ranges::all_of(runs, [&](const RunTallies& run) { return TellsRoundsApart(kind, run); });
  RunTallies units;
  RoundTally all;
  for (const RunTallies& run : runs) {
    all = Plus(all, SumOf(run));
    if (!has_rounds) units.push_back(SumOf(run));
    std::ranges::copy_if(run, std::back_inserter(units),
                         [&](const RoundTally& tally) { return has_rounds && tally.round > 0; });
  }
  std::vector<double> errors;
  for (const RoundTally& unit : units) errors.push_back(ErrorOf(kind, Plus(all, unit, -1)));
  const auto count = static_cast<double>(units.size());
  return {ErrorOf(kind, all), MomentsOf(errors).sd * (count - 1) / std::sqrt(count), units.size(),
          has_rounds ? units.size() : 0, all.events};
}

// One round is an outlier that would only widen the interval of a total. So it is held against what
// the rounds in the middle predict.
Spread LossAtAnEnd(bool is_first, std::span<const RunTallies> runs) {
  RunTallies middle;
  RoundTally end;
  for (RunTallies run : runs) {
    std::erase_if(run, [](const RoundTally& tally) { return tally.round == 0; });
    if (run.size() < 2) continue;
    end = Plus(end, is_first ? run.front() : run.back());
    middle.insert(middle.end(), run.begin() + 1, run.end() - 1);
  }
  const RoundTally all = SumOf(middle);
  const double ratio = all.truth > 0 ? all.measured / all.truth : 1;
  std::vector<double> errors;
  for (const RoundTally& round : middle) errors.push_back(round.measured - ratio * round.truth);
  const auto count = static_cast<double>(runs.size());
  const auto others = static_cast<double>(std::max<size_t>(middle.size(), 1));
  return {(ratio * end.truth - end.measured) / count,
          MomentsOf(errors).sd * std::sqrt(1 / count + 1 / others), middle.size(),
          middle.size() + 2 * runs.size()};
}

Spread SpreadOf(ErrorKind kind, std::span<const RunTallies> runs) {
  const bool is_first = kind == ErrorKind::kFirstRound;
  return is_first || kind == ErrorKind::kLastRound ? LossAtAnEnd(is_first, runs)
                                                   : Jackknife(kind, runs);
}

// Korn and Graubard's: that of as many independent samples as the bursts leave. Each end is
// one-sided, since rounds without a mishap have no spread.
Interval MishapInterval(const Spread& spread, double chance) {
  const double rate = std::clamp(spread.error / 100, 0.0, 1.0);
  const double binomial = rate * (1 - rate) / spread.events;
  double burstiness = 1;
  if (binomial > 0) burstiness = std::max(1.0, std::pow(spread.standard_error / 100, 2) / binomial);
  if (rate > 0 && spread.units < kFewestToShowBursts) {
    burstiness = std::max(burstiness, kWorstBurstiness);
  } else if (rate > 0) {
    const auto degrees = static_cast<double>(spread.units - 1);
    burstiness *= std::pow(StudentReach(degrees, 2 * chance) / NormalReach(2 * chance), 2);
  }
  const double trials = spread.events / burstiness;
  const Interval rates = RateInterval(rate * trials, trials, 1 - 2 * chance);
  return {100 * rates.low, 100 * rates.high};
}

std::optional<Interval> IntervalOf(ErrorKind kind, const Spread& spread, double chance) {
  if (kind == ErrorKind::kMishaps && spread.events > 0) return MishapInterval(spread, chance);
  if (spread.units < 2) return std::nullopt;
  const double reach =
      StudentReach(static_cast<double>(spread.units - 1), chance) * spread.standard_error;
  if (kind == ErrorKind::kMishaps)
    return Interval{std::max(spread.error - reach, 0.0), std::min(spread.error + reach, 100.0)};
  return Interval{spread.error - reach, spread.error + reach};
}

// From the most that passes, or down from it where too little is wrong too.
Interval Around(ErrorKind kind, double most) {
  return {IsTwoSided(kind) ? -most : -HUGE_VAL, most};
}

// An interval narrows with the root of the runs.
double RunsToDecide(const Weighed& weighed, double margin, const Interval& likely,
                    const Interval& sure) {
  const double error = std::abs(weighed.error);
  const auto growth = [](const Interval& interval, double room) {
    return room > 0 ? std::pow((interval.high - interval.low) / 2 / room, 2) : HUGE_VAL;
  };
  const auto runs = static_cast<double>(weighed.runs);
  const double least =
      std::min(growth(likely, margin - error), growth(sure, error - weighed.tolerance));
  return std::max(std::ceil(runs * least), runs + 1);
}

}  // namespace

Weighed Weigh(const Evidence& evidence) {
  const ErrorKind kind = evidence.kind;
  const Spread spread = SpreadOf(kind, evidence.runs);
  Weighed weighed = {
      .error = spread.error,
      .latest_error = SpreadOf(kind, std::span(evidence.runs).last(1)).error,
      .tolerance = std::min(evidence.tolerance.value_or(ToleranceOf(kind)), evidence.margin),
      .runs = evidence.runs.size(),
      .rounds = spread.rounds};
  const Interval fine = Around(kind, weighed.tolerance);
  const Interval allowed = Around(kind, evidence.margin);
  const auto likely = IntervalOf(kind, spread, kUsualChance);
  const auto sure = IntervalOf(kind, spread, kChanceOfAccusing);
  if (likely) weighed.interval = {likely->low, likely->high};
  weighed.is_likely_off = likely ? !likely->Meets(fine) : !allowed.Has(spread.error);

  const bool is_last = weighed.runs >= kMostPooledRuns;
  const bool is_within = likely && allowed.Has(likely->low) && allowed.Has(likely->high);
  const bool is_trusted =
      evidence.trusts_small_errors || (kind == ErrorKind::kMishaps && spread.events == 0);
  const bool knows_noise = spread.units >= kFewestRunsToAccuse || evidence.trusts_small_errors ||
                           (kind == ErrorKind::kMishaps && spread.events > 0);
  const auto is_empty = [](const RunTallies& run) { return SumOf(run).of == 0; };
  if (evidence.needs_samples && std::ranges::all_of(evidence.runs, is_empty)) {
    weighed.ruling = is_last ? Ruling::kTooNoisy : Ruling::kWantsMoreRuns;
    weighed.runs_needed = 2.0 * kMostPooledRuns;
  } else if (sure && knows_noise && !sure->Meets(fine)) {
    weighed.ruling = Ruling::kFails;
  } else if ((is_trusted && fine.Has(spread.error)) ||
             (is_within && (is_last || !weighed.is_likely_off))) {
    weighed.ruling = Ruling::kHolds;
  } else if (is_last) {
    weighed.ruling = Ruling::kTooNoisy;
    if (likely && sure)
      weighed.runs_needed = RunsToDecide(weighed, evidence.margin, *likely, *sure);
  }
  return weighed;
}

}  // namespace stackproof
