#include "analysis/statistics/flakiness.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "analysis/expectation/assertion.h"

namespace stackproof {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool CountsThings(Quantity quantity) {
  return quantity == Quantity::kPresence || quantity == Quantity::kCount;
}

// `amount` is in the check's unit.
double OnScale(Scale scale, const AssertionResult& check, Real amount) {
  const Real expected = check.expected.value_or(0);
  const Real error = amount - expected;
  const bool is_relative = scale == Scale::kPercent && expected != 0;
  return static_cast<double>(is_relative ? 100 * error / std::abs(expected) : error);
}

// A limit that no measurement could cross is infinite.
Interval AllowedOn(Scale scale, const AssertionResult& check) {
  const auto& [min, max] = check.allowed;
  const bool is_share = check.unit == "%";
  Interval limits = {-kInfinity, kInfinity};
  if (min && (*min > 0 || (!is_share && check.expected))) limits.low = OnScale(scale, check, *min);
  if (max && (*max < 100 || !is_share)) {
    limits.high = OnScale(scale, check, *max + (check.is_truncated ? 1 : 0));
  }
  return limits;
}

Interval LimitsOf(const AssertionStatistics& stats) {
  const AssertionResult& check = stats.check;
  const Interval allowed = AllowedOn(stats.scale(), check);
  const auto band = check.known_bug ? check.known_bug->band : std::nullopt;
  if (!band) return allowed;
  const double low = OnScale(stats.scale(), check, band->min.value_or(0));
  const double high = OnScale(stats.scale(), check, band->max.value_or(0));
  if (stats.held_instead == 0) return {low, high};
  return {std::min(low, allowed.low), std::max(high, allowed.high)};
}

struct Occurrence {
  size_t run;
  const BlockResult* block_result;
  const AssertionResult* check;
};

template <typename Figure>
Moments Over(std::span<const Occurrence> occurrences, const Figure& figure) {
  std::vector<double> values;
  values.reserve(occurrences.size());
  for (const Occurrence& occurrence : occurrences)
    values.push_back(static_cast<double>(figure(occurrence)));
  return MomentsOf(values);
}

// The profiles of one run are not independent of each other; runs are.
std::vector<double> MeansByRun(std::span<const Observation> observations) {
  std::map<size_t, std::vector<double>> by_run;
  for (const Observation& one : observations) by_run[one.run].push_back(one.figure);
  std::vector<double> means;
  means.reserve(by_run.size());
  for (const auto& [run, figures] : by_run) means.push_back(MomentsOf(figures).mean);
  return means;
}

// A share is a binomial draw, and a value a Poisson one.
std::optional<SamplingFloor> FloorOf(const AssertionStatistics& stats,
                                     std::span<const Occurrence> measured) {
  const double events = Over(measured, [](const Occurrence& s) { return s.check->events; }).mean;
  if (!stats.has_margin() || stats.check.known_bug || events <= 0) return std::nullopt;
  const double share = std::clamp(stats.actual.mean / 100, 0.0, 1.0);
  const double variance = stats.scale() == Scale::kPoints ? share * (1 - share) : 1;
  if (variance == 0) return std::nullopt;
  return SamplingFloor{.events = events,
                       .sd = 100 * std::sqrt(variance / events),
                       .seconds = Over(measured, [](const Occurrence& s) {
                                    return ToSeconds(s.block_result->duration_ns);
                                  }).mean};
}

void Diagnose(AssertionStatistics& stats, const Moments& run_means) {
  if (stats.runs < 2) return;
  stats.diagnosis = stats.figures.sd == 0 ? Diagnosis::kSteady : Diagnosis::kNoise;
  stats.mean_interval = MeanInterval(run_means, kBiasConfidence);
  // Where shares are truncated, "percent": 33 is how one writes a third.
  constexpr double kRounding = 1e-9;
  const Interval unbiased = {-kRounding, stats.check.is_truncated ? 1 : kRounding};
  if (stats.has_margin() && !stats.mean_interval->Meets(unbiased)) {
    stats.diagnosis = Diagnosis::kBias;
  }
  if (stats.check.known_bug) stats.diagnosis = Diagnosis::kKnownBug;
  // Runs with a bug and runs without it are not one normal distribution.
  if (stats.held_instead > 0) return;

  Interval limits = stats.limits;
  // A count fails only at the next whole number, and halfway there stands for that.
  if (CountsThings(stats.check.quantity) && !stats.check.known_bug)
    limits = {limits.low - 0.5, limits.high + 0.5};
  const double once =
      stats.figures.sd == 0
          ? (stats.observations.front().holds ? 0 : 1)
          : Forecast{stats.figures.mean, stats.figures.sd, stats.runs}.ChanceOutside(limits);
  stats.failure_chance = -std::expm1(stats.observations_per_run() * std::log1p(-once));
}

AssertionStatistics Summarize(std::vector<Occurrence> occurrences) {
  AssertionStatistics stats = {.check = *occurrences.front().check,
                               .profile_type = occurrences.front().block_result->requested_type,
                               .judged = occurrences.size()};
  stats.failed =
      std::ranges::count_if(occurrences, [](const auto& s) { return !s.check->passes(); });
  stats.undecided =
      std::erase_if(occurrences, [](const Occurrence& s) { return !s.check->disturbance.empty(); });
  std::erase_if(occurrences, [](const Occurrence& s) { return !s.check->actual; });
  if (occurrences.empty()) return stats;

  // A bug that shows only sometimes sets the scale for all runs, whichever came first.
  const auto meets_bug = [](const Occurrence& s) { return s.check->known_bug.has_value(); };
  const auto with_bug = std::ranges::find_if(occurrences, meets_bug);
  stats.check = *(with_bug == occurrences.end() ? occurrences.front() : *with_bug).check;
  if (stats.check.known_bug) {
    stats.held_instead = std::ranges::count_if(
        occurrences, [&](const Occurrence& s) { return !meets_bug(s) && s.check->holds(); });
  }
  const auto figure = [scale = stats.scale()](const Occurrence& s) {
    return OnScale(scale, *s.check, s.check->actual.value_or(0));
  };
  for (const Occurrence& s : occurrences) {
    stats.observations.push_back({s.run, figure(s), s.check->passes()});
  }
  stats.figures = Over(occurrences, figure);
  stats.actual = Over(occurrences, [](const Occurrence& s) { return s.check->actual.value_or(0); });
  stats.expected =
      Over(occurrences, [](const Occurrence& s) { return s.check->expected.value_or(0); });
  stats.limits = LimitsOf(stats);
  stats.floor = FloorOf(stats, occurrences);
  const std::vector<double> run_means = MeansByRun(stats.observations);
  stats.runs = run_means.size();
  Diagnose(stats, MomentsOf(run_means));
  return stats;
}

// A miss of an assertion whose margin `calibrate` sizes. No margin covers a stack that is absent,
// nor a percentage of an expected 0.
bool IsMissOfAMargin(const AssertionResult& check) {
  const bool is_sized = check.kind == ShareNear::kKind || check.kind == ValueNear::kKind ||
                        check.kind == SumNear::kKind;
  return is_sized && check.outcome == Outcome::kFails && !check.known_bug && check.actual &&
         *check.actual != 0 && ScaleOf(check) != Scale::kAsMeasured;
}

bool PassesWithWiderMargins(RunResult run) {
  for (BlockResult& block_result : run.blocks) {
    for (AssertionResult& check : block_result.assertions) {
      if (IsMissOfAMargin(check)) check.outcome = Outcome::kHolds;
    }
  }
  return !run.failed();
}

}  // namespace

Scale ScaleOf(const AssertionResult& check) {
  if (!check.expected) return Scale::kAsMeasured;
  // A known bug has no margin, and a band of ratios.
  if (check.quantity == Quantity::kShare && !check.known_bug) return Scale::kPoints;
  return check.expected == 0 ? Scale::kAsMeasured : Scale::kPercent;
}

double SamplingFloor::GrowthFor(double margin, double chance) const {
  return std::pow(NormalReach(chance) * sd / margin, 2);
}

double AssertionStatistics::DistanceToLimit() const {
  return std::min(figures.mean - limits.low, limits.high - figures.mean);
}

double Flakiness::ChanceForEach(double rate) const {
  double measurements = 0;
  for (const AssertionStatistics& stats : assertions) {
    if (stats.runs > 0 && stats.has_margin() && !stats.check.known_bug)
      measurements += stats.observations_per_run();
  }
  return rate / std::max(1.0, measurements);
}

Flakiness StudyRuns(std::span<const RunResult> runs) {
  Flakiness result = {.runs = runs.size()};
  std::map<std::tuple<size_t, std::string, std::string_view>, std::vector<Occurrence>> by_assertion;
  for (size_t run = 0; run < runs.size(); ++run) {
    result.passed += runs[run].passed() ? 1 : 0;
    result.undecided += runs[run].outcome() == CellOutcome::kUndecided ? 1 : 0;
    result.folders.push_back(runs[run].profiles_path);
    for (const std::string& line : runs[run].profiler.Describe()) {
      if (std::ranges::count(result.profilers, line) == 0) result.profilers.push_back(line);
    }
    const bool is_broken = !runs[run].WhyBroken().empty();
    result.broken += is_broken ? 1 : 0;
    for (const BlockResult& block_result : runs[run].blocks) {
      // The figures of a workload that broke are no noise of the profiler's.
      if (block_result.excused || !runs[run].problems.empty()) continue;
      for (const AssertionResult& check : block_result.assertions) {
        by_assertion[{check.place.line, check.place.path, check.kind}].push_back(
            {run, &block_result, &check});
      }
    }
    if (runs[run].failed() && (is_broken || !PassesWithWiderMargins(runs[run])))
      ++result.failed_otherwise;
  }
  result.pass_rate = RateInterval(static_cast<double>(result.passed),
                                  static_cast<double>(result.runs), kPassRateConfidence);
  for (auto& [place, occurrences] : by_assertion) {
    result.assertions.push_back(Summarize(std::move(occurrences)));
  }
  return result;
}

}  // namespace stackproof
