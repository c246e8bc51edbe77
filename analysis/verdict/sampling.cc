#include "analysis/verdict/sampling.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/rounds.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

bool IsOfType(const Period& period, const std::string& name) {
  const std::string_view meaning = MeaningOf(period.type);
  return name.empty() || period.type.name == name ||
         (!meaning.empty() && meaning == MeaningOf({name, period.type.unit}));
}

Profile PickedBy(const Series& series, const std::string& stacks) {
  const Regex regex(stacks);
  std::unordered_map<StackId, bool> matches;
  return Rewrite(series.profile(), [&](ProfileBuilder&, SampleEdit& sample) {
    const auto [match, is_new] = matches.try_emplace(sample.stack);
    if (is_new) match->second = regex.FoundIn(series.profile().Folded(sample.stack));
    sample.keep = match->second;
  });
}

Sum EventsIn(const Series& series, const std::string& stacks) {
  if (stacks.empty()) return series.SamplingEvents();
  return Series(PickedBy(series, stacks), series.choice(), true).SamplingEvents();
}

Real DurationSeconds(const Series& series) {
  // This refuses durations that cannot be added up.
  if (!series.Rate(std::vector<Sum>(series.group_count()), std::nullopt) ||
      series.has_untimed_part()) {
    Fail("the profile has no duration");
  }
  return ToSeconds(series.DurationNanos());
}

}  // namespace

bool TooFewToExpect(const Series& series, Real part) {
  // With five to expect, none turns up in under one run of a hundred.
  constexpr Real kLeastExpected = 5;
  if (series.KnowsItsEvents())
    return static_cast<Real>(series.SamplingEvents()) * part < kLeastExpected;
  const auto unit = ParseUnit(series.unit());
  return std::ranges::any_of(series.profile().segments, [&](const Segment& segment) {
    if (!unit || !segment.period || !segment.ColumnOf(series.choice().type)) return false;
    const auto of_period = ParseUnit(segment.period->type.unit);
    return of_period && of_period->dimension == unit->dimension &&
           series.InUnit(series.total()) * static_cast<Real>(unit->factor) * part <
               kLeastExpected * static_cast<Real>(segment.period->amount) *
                   static_cast<Real>(of_period->factor);
  });
}

void JudgePeriod(const PeriodBounds& expected, const Series& series, AssertionResult& check) {
  for (const Segment& segment : series.profile().segments) {
    if (!segment.ColumnOf(series.choice().type)) continue;
    const auto& period = segment.period;
    if (!period || period->amount == 0 || !IsOfType(*period, expected.type)) {
      check.outcome = Outcome::kFails;
      check.actual.reset();
      check.message = period && period->amount != 0
                          ? fmt::format(R"(expected a period of "{}", actual one of "{}")",
                                        expected.type, period->type.name)
                          : "the profile states no period";
      return;
    }
    check.unit = period->type.unit;
    CompareToBounds(check, period->amount, expected.amount);
    if (!check.holds()) return;
  }
  if (!check.actual) Fail("the profile has no part with this type, and so no period");
}

void JudgeSampleRate(const SampleRate& expected, const Series& series, const TruthRange& truth,
                     AssertionResult& check) {
  if (series.is_trace()) Fail("the profile contains spans, which are not sampling events");
  if (!series.KnowsItsEvents())
    Fail("the profile does not say how many sampling events there were");
  check.truth = expected.truth_key;
  check.unit = "samples/s";
  check.events = static_cast<Real>(EventsIn(series, expected.regex));
  const auto true_rate = [&](const Truth& one) {
    return check.events / (one.Require(check.truth) / kNanosPerSecond);
  };
  const Exact least = expected.per_second.min.value_or(0);
  const Real middle = (least + expected.per_second.max.value_or(least)) / 2;
  const Exact rate = check.truth.empty() ? Exact(check.events / DurationSeconds(series))
                                         : truth.Nearest(true_rate, middle, check);
  CompareToBounds(check, rate, expected.per_second);
}

void AddRoundsOfRate(const SampleRate& expected, const Series& series, const Truth& truth,
                     AssertionResult& check) {
  const auto& [least, most] = expected.per_second;
  const Real rate = check.actual.value_or(0);
  if (!least || !most || expected.truth_key.empty() || rate <= 0) return;
  const Real stated = (*least + *most) / 2;
  const Profile picked = PickedBy(series, expected.regex);
  RoundTallies tallies(picked);
  std::set<uint32_t> rounds;
  for (uint32_t i = 0; i < picked.label_sets.size(); ++i)
    rounds.insert(tallies.RoundOf(LabelSetId{i}));
  for (const uint32_t round : rounds) {
    const Profile own = Rewrite(picked, [&](ProfileBuilder&, SampleEdit& sample) {
      sample.keep = tallies.RoundOf(sample.labels) == round;
    });
    tallies.In(round).measured =
        static_cast<Real>(Series(own, series.choice(), true).SamplingEvents());
  }
  tallies.AddTruth(truth, expected.truth_key, check.events * stated / rate, &RoundTally::truth);
  check.expected = stated;
  check.margin = 100 * (*most - stated) / stated;
  check.evidence = {.kind = ErrorKind::kTotal,
                    .margin = *check.margin,
                    .runs = {std::move(tallies).Finish(&RoundTally::truth)}};
}

}  // namespace stackproof
