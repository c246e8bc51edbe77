#include "analysis/verdict/rounds.h"

#include <algorithm>
#include <cmath>

#include "analysis/intervals/weigh.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/verdict/label_filter.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

// What the entry picks, in units of so many of the series' values.
RoundTallies PickedByRound(const RoundsOfEntry& of, Real unit) {
  RoundTallies tallies(of.series.profile());
  ForEachMatch(of.series, of.matches, of.entry, [&](StackId, const Series::Sample& sample) {
    tallies[sample].measured += static_cast<Real>(sample.value) / unit;
  });
  return tallies;
}

// 0 where every event is recorded, or the file does not say.
Real SampledEvents(const Series& series) {
  const SampleType& type = series.profile().Type(series.choice().type);
  const bool is_sampled =
      series.is_of_a_timer() || type.derivation == Derivation::kCountTimesPeriod;
  return is_sampled && series.KnowsItsEvents() ? static_cast<Real>(series.SamplingEvents()) : 0;
}

}  // namespace

RoundTallies::RoundTallies(const Profile& profile) : rounds_(profile.label_sets.size()) {
  for (uint32_t i = 0; i < rounds_.size(); ++i) {
    for (const Label& label : LabelsFor(profile, LabelSetId{i}, kRoundKey))
      rounds_[i] = ParseInteger<uint32_t>(profile.Text(label.value)).value_or(0);
  }
}

RoundTally& RoundTallies::In(uint32_t round) {
  return tallies_.try_emplace(round, RoundTally{.round = round}).first->second;
}

void RoundTallies::AddTruth(const Truth& truth, const std::string& key, Real whole,
                            double RoundTally::* to) {
  const Real scale = whole / truth.Require(key);
  In(0).*to += whole;
  for (const MeasuredPart& part : truth.parts()) {
    const Real amount = scale * part.AmountIn(key).value_or(0);
    In(part.round).*to += amount;
    In(0).*to -= amount;
  }
}

RunTallies RoundTallies::Finish(double RoundTally::* proof) && {
  RunTallies all = {In(0)};
  for (const auto& [round, tally] : tallies_) {
    if (round == 0) continue;
    if (tally.*proof > 0) {
      all.push_back(tally);
    } else {
      all.front().measured += tally.measured;
      all.front().of += tally.of;
    }
  }
  return all;
}

Evidence RoundsOfEntry::Of(const ShareNear& near, const AssertionResult& check) const {
  RoundTallies tallies = PickedByRound(*this, 1);
  const Real percent = check.expected.value_or(0);
  ForEachInScope(series, matches, entry, [&](StackId, const Series::Sample& sample) {
    RoundTally& tally = tallies[sample];
    tally.of += static_cast<Real>(sample.value);
    if (near.percent.from_truth) return;
    tally.truth = percent;
    tally.truth_of = 100;
  });
  if (near.percent.from_truth) {
    tallies.AddTruth(truth, near.percent.truth_key, percent, &RoundTally::truth);
    tallies.AddTruth(truth, near.percent.truth_of_key, 100, &RoundTally::truth_of);
  }
  return {.kind = ErrorKind::kShare,
          .margin = near.margin,
          .runs = {std::move(tallies).Finish(&RoundTally::truth_of)}};
}

Evidence RoundsOfEntry::Of(const ValueNear& near, const AssertionResult& check) const {
  RoundTallies tallies = PickedByRound(*this, static_cast<Real>(series.parts()));
  tallies.AddTruth(truth, near.value.truth_key, check.expected.value_or(0), &RoundTally::truth);
  return {.kind = ErrorKind::kTotal,
          .margin = near.margin,
          .runs = {std::move(tallies).Finish(&RoundTally::truth)}};
}

Evidence RoundsOfEntry::Of(const WholeRound& round) const {
  const Real seconds = truth.Require(round.truth_key) / kNanosPerSecond;
  RoundTallies tallies = PickedByRound(*this, truth.RequireIn(round.truth_key, series.unit()) /
                                                  seconds * static_cast<Real>(series.parts()));
  tallies.AddTruth(truth, round.truth_key, seconds, &RoundTally::truth);
  RunTallies run = std::move(tallies).Finish(&RoundTally::truth);
  if (run.size() <= 4)
    Fail("the truth has {}, but at least four are needed", Plural(run.size() - 1, "round"));
  Real named = 0;
  for (const RoundTally& tally : std::span(run).subspan(1)) named += tally.measured;
  if (named <= run.front().measured) Fail("most stacks lack the frame that names their round");
  return {.kind = round.is_first ? ErrorKind::kFirstRound : ErrorKind::kLastRound,
          .margin = kMostLostSeconds,
          .runs = {std::move(run)}};
}

RoundTally RoundsOfEntry::WorstOf(const EveryRound& round) const {
  RoundTallies tallies = PickedByRound(*this, static_cast<Real>(series.parts()));
  tallies.AddTruth(truth, round.truth_key, truth.RequireIn(round.truth_key, series.unit()),
                   &RoundTally::truth);
  const RunTallies run = std::move(tallies).Finish(&RoundTally::truth);
  if (run.size() == 1) Fail("the truth has no rounds");
  return std::ranges::max(std::span(run).subspan(1), {}, [](const RoundTally& tally) {
    return std::abs(tally.measured / tally.truth - 1);
  });
}

void JudgeMishaps(const Series& series, RoundTallies tallies, bool needs_proof,
                  AssertionResult& check) {
  RunTallies run = std::move(tallies).Finish(&RoundTally::of);
  const Real events = SampledEvents(series) / static_cast<Real>(series.total());
  RoundTally all;
  for (RoundTally& tally : run) {
    check.events += tally.events = tally.of * events;
    all.measured += tally.measured;
    all.of += tally.of;
  }
  check.quantity = Quantity::kShare;
  check.unit = "%";
  check.counts_mishaps = true;
  CompareToBounds(check, all.of > 0 ? 100 * all.measured / all.of : 0,
                  {.max = kMostMishapsPercent});
  check.evidence = {ErrorKind::kMishaps, kMostMishapsPercent, !needs_proof, {std::move(run)}};
}

}  // namespace stackproof
