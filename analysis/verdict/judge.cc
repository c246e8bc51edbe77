#include "analysis/verdict/judge.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/expectation/demand.h"
#include "analysis/expectation/lint.h"
#include "analysis/expectation/overlap.h"
#include "analysis/intervals/weigh.h"
#include "analysis/profile/snapshots.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/verdict/beyond_limits.h"
#include "analysis/verdict/claims.h"
#include "analysis/verdict/diagnosis.h"
#include "analysis/verdict/losses.h"
#include "analysis/verdict/measure.h"
#include "analysis/verdict/picture.h"
#include "analysis/verdict/possible_stacks.h"
#include "analysis/verdict/rounds.h"
#include "analysis/verdict/sampling.h"
#include "analysis/verdict/seen_profile.h"
#include "analysis/verdict/tolerance.h"
#include "analysis/verdict/truth_range.h"
#include "analysis/verdict/type_account.h"
#include "analysis/verdict/vacuity.h"
#include "analysis/verdict/whole_profile.h"

namespace stackproof {
namespace {

// A diagnosis reads the whole profile, and a stale capture may fail thousands of entries.
constexpr int kMostDiagnoses = 20;
// A total that may be off by more does not show what a loss comes to.
constexpr Real kWidestMeasuringMargin = 50;

TypeChoice TypeOf(const Profile& profile, const Block& block) {
  return block.profile_type.empty() ? DefaultType(profile)
                                    : RequireType(profile, block.profile_type);
}

// A truth is a total, never a rate.
bool IsHeldToARate(const EntryAssertion& assertion) {
  const auto* near = std::get_if<ValueNear>(&assertion);
  return near != nullptr ? !near->value.from_truth : std::holds_alternative<ValueBounds>(assertion);
}

// An entry, and what it picks.
struct Picked : Measurement {
  const Entry& entry;
};

class BlockJudge {
 public:
  // `named` is the series' profile with its full names.
  BlockJudge(const Series& series, const Profile& named, const StackMatches& matches,
             const Block& block, const Truth& truth, const JudgeOptions& options)
      : series_(series),
        named_(named),
        matches_(matches),
        block_(block),
        truth_(truth),
        truth_range_(truth, block.allow_stolen_time, options.stolen_seconds),
        options_(options),
        diagnoses_left_(options.explain_failures ? kMostDiagnoses : 0) {}

  BlockResult Judge() && {
    Summarize();
    JudgeAll();
    result_.is_empty = IsEmpty();
    if (options_.draw_pictures)
      result_.picture = std::make_shared<Picture>(Draw(series_, matches_, block_, impossible_));
    return std::move(result_);
  }

 private:
  void JudgeAll() {
    if (!HasAnyValue(series_.profile())) {
      Add({.place = block_.place, .subject = "the profile"}, [](AssertionResult&) {
        Fail("the profile has no samples, and an empty profile proves nothing");
      });
      return;
    }
    // The sum needs the entries, and comes last.
    const auto* sum = FirstOf<SumNear>(block_.assertions);
    for (const BlockAssertion& assertion : block_.assertions) {
      if (!std::holds_alternative<SumNear>(assertion))
        std::visit([&](const auto& one) { JudgeOne(one); }, assertion);
    }
    lacks_samples_ = std::ranges::any_of(result_.assertions, [](const AssertionResult& check) {
      return check.outcome == Outcome::kFails &&
             (check.kind == SampleRate::kKind || check.kind == MinSamples::kKind);
    });
    lacks_symbols_ = LacksSymbols(block_, series_, matches_);
    if (!HoldsATotalToTruth(block_)) about_its_end_ = DoubtAboutItsEnd(series_);
    for (const Entry& entry : block_.entries) JudgeEntry(entry, sum != nullptr);
    if (sum != nullptr) JudgeOne(*sum);
    for (const Warning& warning : about_type_) {
      if (warning.is_doubt()) {
        result_.Doubt(warning.kind, warning.message);
      } else {
        result_.warnings.push_back({warning.kind, block_.place, warning.message});
      }
    }
    GradeLosses(series_, block_,
                {.samples = lacks_samples_ || IsMostOfIt(held_to_truth_),
                 .frames = IsMostOfIt(stacks_held_to_truth_),
                 .rules = options_.allowed_rules},
                result_);
    const auto* claims = FirstOf<Claims>(block_.assertions);
    for (AssertionResult& check : result_.assertions) {
      if (check.evidence && claims != nullptr)
        check.evidence->trusts_small_errors |= claims->is_tracing;
    }
  }

  const SampleType& type() const { return series_.profile().Type(series_.choice().type); }

  // Not of the whole profile, which may have threads that the block says nothing about.
  bool IsMostOfIt(Sum amount) const { return amount > 0 && amount * 10 >= asserted_on_ * 9; }

  // Nanoseconds for each unit of the values, if they are CPU time.
  std::optional<Real> CpuNanosPerUnit() const {
    const bool is_cpu = series_.choice().by_period ? block_.profile_type == kCpuTime
                                                   : MeaningOf(type()) == kCpuTime;
    const auto unit = ParseUnit(series_.choice().unit);
    if (!is_cpu || !unit) return std::nullopt;
    return unit->factor;
  }

  // Several truth files' wall times add up to more than the time that passed.
  std::optional<Real> WallNanos() const {
    if (result_.duration_ns > 0) return static_cast<Real>(result_.duration_ns);
    const Real measured =
        truth_.file_count() == 1 ? truth_.Find(kTruthWallKey).value_or(0) : Exact();
    return measured > 0 ? std::optional(measured) : std::nullopt;
  }

  std::optional<Real> OsCpuNanos(Real nanos_per_unit) const {
    for (const Entry& entry : block_.entries) {
      const std::string key = entry.ValueTruthKey();
      if (key.empty() || !PicksWholeProfile(entry)) continue;
      if (const auto figure = truth_.Find(key))
        return *figure * (key.ends_with("_ns") ? 1 : nanos_per_unit);
    }
    return truth_.Find(kTruthCpuKey);
  }

  // No entry picks a sample, and the whole profile is under a tenth of a value that one expects.
  bool HasOnlyStraySamples() const {
    return !picks_any_ &&
           std::ranges::any_of(result_.assertions, [&](const AssertionResult& check) {
             return check.kind == ValueNear::kKind && !block_.scale_by_duration && check.expected &&
                    Real{result_.total} * 10 < Real{*check.expected};
           });
  }

  // Not if the file is in doubt, or if there is no truth to show that the workload ran.
  bool IsEmpty() const {
    const auto is_damage = [](const Loss& loss) { return loss.kind.grade >= LossGrade::kDoubt; };
    const auto is_there = [&](const std::string& key) { return truth_.Find(key).has_value(); };
    return (series_.size() == 0 || HasOnlyStraySamples()) &&
           std::ranges::none_of(series_.profile().losses, is_damage) &&
           std::ranges::none_of(about_type_, &Warning::is_doubt) &&
           std::ranges::all_of(TruthKeysOf(block_), is_there);
  }

  void Summarize() {
    result_.requested_type = block_.profile_type.empty() ? type().name : block_.profile_type;
    result_.served_type = type().name;
    result_.unit = series_.unit();
    result_.derived_from =
        DerivedFrom(series_.choice().by_period ? Derivation::kCountTimesPeriod : type().derivation);
    result_.total = series_.InUnit(series_.total());
    result_.records = series_.size();
    if (series_.KnowsItsEvents()) events_ = static_cast<Real>(series_.SamplingEvents());
    result_.duration_ns = series_.DurationNanos();
    TypeAccount account = AccountForOtherTypes(series_, block_.profile_type);
    result_.notes = std::move(account.notes);
    about_type_ = std::move(account.warnings);

    const auto nanos_per_unit = CpuNanosPerUnit();
    const auto wall = WallNanos();
    if (!nanos_per_unit || !wall) return;
    result_.profile_cpu_percent = 100 * result_.total * *nanos_per_unit / *wall;
    if (const auto os = OsCpuNanos(*nanos_per_unit)) result_.os_cpu_percent = 100 * *os / *wall;
  }

  Real EventsBehind(Sum amount) const {
    return result_.total == 0 ? 0 : events_ * PercentOf(amount, series_.total()) / 100;
  }

  // Adds a check that `compare` completes. If that cannot be done, the check says why.
  template <typename Complete>
  void Add(AssertionResult check, const Complete& compare) {
    try {
      compare(check);
    } catch (const InputError& error) {
      check.outcome = Outcome::kUnjudged;
      check.message = error.what();
    }
    if (check.id.empty()) check.id = check.kind;
    result_.assertions.push_back(std::move(check));
  }

  void JudgeOne(const UnitIs& expected) {
    Add({.kind = UnitIs::kKind, .place = expected.place, .subject = "unit"},
        [&](AssertionResult& check) {
          const std::string actual = WholeUnit(series_.choice().file_unit);
          const bool same = actual == WholeUnit(expected.unit) ||
                            (ParseUnit(actual) && ParseUnit(actual) == ParseUnit(expected.unit));
          check.outcome = same ? Outcome::kHolds : Outcome::kFails;
          check.message = fmt::format(R"(expected "{}", actual "{}")", expected.unit, actual);
        });
  }

  void JudgeOne(const MinSamples& least) {
    Add({.kind = MinSamples::kKind,
         .quantity = Quantity::kCount,
         .place = least.place,
         .subject = "sampling events"},
        [&](AssertionResult& check) {
          if (series_.is_trace()) Fail("the profile contains spans, which are not sampling events");
          CompareToBounds(check, series_.SamplingEvents(), {.min = least.count});
        });
  }

  void JudgeOne(const PeriodBounds& period) {
    Add({.kind = PeriodBounds::kKind, .place = period.place, .subject = "period"},
        [&](AssertionResult& check) { JudgePeriod(period, series_, check); });
  }

  void JudgeOne(const SampleRate& rate) {
    Add({.kind = SampleRate::kKind, .place = rate.place, .subject = "sample rate"},
        [&](AssertionResult& check) {
          JudgeSampleRate(rate, series_, truth_range_, check);
          if (block_.has_intervals) AddRoundsOfRate(rate, series_, truth_, check);
        });
  }

  void JudgeOne(const PossibleStacks& calls) {
    if (options_.graphs == nullptr || !options_.graphs->contains(calls.file)) {
      Add({.kind = PossibleStacks::kKind, .place = calls.place, .subject = "impossible stacks"},
          [&](AssertionResult&) { Fail("{} could not be read", calls.file); });
      return;
    }
    StacksChecked checked = JudgePossibleStacks(calls, options_.graphs->at(calls.file), series_,
                                                named_, !block_.is_coarse());
    for (AssertionResult& check : checked.checks) check.is_coarse = block_.is_coarse();
    Append(result_.assertions, checked.checks);
    impossible_ = std::move(checked.impossible);
  }

  void JudgeOne(const WholeProfile& whole) {
    Append(result_.assertions, JudgeWholeProfile(whole, series_, matches_, block_, truth_));
  }

  void JudgeOne(const Claims& claims) {
    Add({.kind = Claims::kKind, .place = claims.place, .subject = "the adapter's claims"},
        [&](AssertionResult& check) { JudgeClaims(claims, series_, check); });
  }

  // No single profile shows a gap: see run/gaps.h.
  static void JudgeOne(const MaxGap& /*gap*/) {}

  void JudgeEntry(const Entry& entry, bool feeds_sum) {
    const AssertionResult blank = {.place = entry.place,
                                   .id = entry.id(),
                                   .name = entry.name,
                                   .subject = Describe(entry),
                                   .is_coarse = entry.is_coarse};
    const bool uses_rate = feeds_sum || std::ranges::any_of(entry.assertions, IsHeldToARate);
    Measurement measured;
    try {
      measured = Measure(series_, matches_, entry, block_.scale_by_duration && uses_rate);
    } catch (const InputError& error) {
      Add(blank, [&](AssertionResult&) { Fail("{}", error.what()); });
      sum_is_known_ = false;
      return;
    }
    const Picked picked = {measured, entry};
    Tally(picked);
    picks_any_ |= measured.matched != 0;

    const size_t first = result_.assertions.size();
    for (const EntryAssertion& assertion : entry.assertions) {
      Add(blank, [&](AssertionResult& check) {
        CompareOne(assertion, picked, check);
        if (!measured.is_exact()) {
          AssertionResult least;
          AssertionResult most;
          // Rounding must accuse nobody, and is too little to matter to a pass.
          CompareOne(assertion, {measured.AtEnd(false, !check.holds()), entry}, least);
          CompareOne(assertion, {measured.AtEnd(true, !check.holds()), entry}, most);
          DoubtEstimates(least, most, check);
        }
        if (block_.scale_by_duration && IsHeldToARate(assertion))
          DoubtRate(series_, measured, check);
        if (block_.has_intervals) AddRounds(assertion, picked, check);
      });
    }
    const auto checks = std::span(result_.assertions).subspan(first);
    const auto doubt = DoubtIfItMatters(picked, checks);
    if (doubt && !sum_doubt_) sum_doubt_ = doubt;
    bool is_diagnosed = false;
    for (AssertionResult& check : checks) {
      if (doubt) Apply(*doubt, check);
      if (check.outcome != Outcome::kFails || is_diagnosed || diagnoses_left_ == 0) continue;
      Diagnose(series_, matches_, entry, check);
      is_diagnosed = true;
      --diagnoses_left_;
    }
  }

  // No interval excuses an absent stack. Nor can one be tighter than estimated stacks are.
  void AddRounds(const EntryAssertion& assertion, const Picked& picked,
                 AssertionResult& check) const {
    const Leeway& leeway = picked.matched_leeway;
    if (picked.matched_samples == 0 || picked.entry.is_coarse ||
        (leeway.less + leeway.more) * 200 > picked.scope)
      return;
    const RoundsOfEntry rounds = {series_, matches_, picked.entry, truth_};
    if (const auto* near = std::get_if<ShareNear>(&assertion))
      check.evidence = rounds.Of(*near, check);
    const auto* near = std::get_if<ValueNear>(&assertion);
    if (near != nullptr && near->value.from_truth) check.evidence = rounds.Of(*near, check);
  }

  // It changes nothing for an entry that fails, except under a matcher's Not(), and a stale capture
  // may fail thousands.
  std::optional<Warning> DoubtIfItMatters(const Picked& picked,
                                          std::span<const AssertionResult> checks) const {
    const bool fails = !checks.empty() && std::ranges::none_of(checks, &AssertionResult::holds);
    if (fails && diagnoses_left_ == 0 && block_.entries.size() > 1) return std::nullopt;
    const Entry& entry = picked.entry;
    auto doubt = DoubtAbout(entry, picked, series_,
                            std::ranges::all_of(checks, &AssertionResult::holds), lacks_symbols_);
    if (doubt || entry.window || (picked.matched_samples > 0 && ExpectsStack(entry))) return doubt;
    return about_its_end_;
  }

  void Tally(const Picked& picked) {
    const Entry& entry = picked.entry;
    for (const bool most : {false, true}) {
      const Measurement end = picked.AtEnd(most);
      Exact& sum = most ? most_sum_ : least_sum_;
      sum = sum.Plus(AmountOf(end, end.rate));
    }
    sum_ = sum_.Plus(AmountOf(picked, picked.rate));
    sum_events_ += EventsBehind(picked.matched);
    summed_.matched += picked.matched;
    summed_.matched_samples += picked.matched_samples;
    if (picked.rate) summed_.rate = picked.rate;

    const bool is_held = !entry.ValueTruthKey().empty() &&
                         FirstOf<ValueNear>(entry.assertions)->margin <= kWidestMeasuringMargin;
    if (is_held) held_to_truth_ = std::max(held_to_truth_, picked.matched);
    // A total of all stacks is the same however many of their frames are lost.
    if (is_held && (!MatchesEveryStack(entry.selector.regex) || block_.entries.size() == 1))
      stacks_held_to_truth_ = std::max(stacks_held_to_truth_, picked.matched);
    const bool is_only_held = is_held && entry.assertions.size() == 1;
    asserted_on_ = std::max(asserted_on_, is_only_held ? picked.matched : picked.scope);
  }

  void CompareOne(const EntryAssertion& assertion, const Picked& picked, AssertionResult& check) {
    std::visit(
        [&](const auto& one) {
          check.kind = one.kKind;
          Compare(one, picked, check);
        },
        assertion);
  }

  void BeginShare(const Picked& picked, AssertionResult& check) const {
    check.quantity = Quantity::kShare;
    check.unit = "%";
    check.events = EventsBehind(picked.scope);
    if (picked.scope == 0) Fail("the total is zero, so there is no share to measure");
  }

  void Compare(const ShareNear& near, const Picked& picked, AssertionResult& check) {
    const Figure& figure = near.percent;
    if (figure.from_truth) check.truth = figure.truth_key + " / " + figure.truth_of_key;
    BeginShare(picked, check);
    const auto true_share = [&](const Truth& truth) {
      return truth.RequireShare(figure.truth_key, figure.truth_of_key);
    };
    Real expected = figure.number;
    if (figure.from_truth)
      expected = truth_range_.Nearest(true_share, PercentOf(picked.matched, picked.scope), check);
    // Only now is a true share known, and with it whether the margin reaches zero.
    if (figure.from_truth && near.margin < 100) {
      if (const auto complaint = HoldsWhenAbsent(WithShare(picked.entry, expected, near.margin)))
        result_.warnings.push_back(
            {"margin_reaches_zero", picked.entry.place, Title(picked.entry) + " " + *complaint});
    }
    CompareShare(check, picked.matched, picked.scope, expected, near.margin,
                 !figure.from_truth && IsWhole(expected) && IsWhole(near.margin));
    RequirePresence(series_, picked, false, check);
  }

  void Compare(const ShareBounds& bounds, const Picked& picked, AssertionResult& check) const {
    BeginShare(picked, check);
    CompareToBounds(check, Exact::Ratio(picked.matched * 100, picked.scope), bounds.percent);
  }

  Exact AmountOf(const Measurement& measured, const std::optional<Real>& rate) const {
    return rate ? Exact(*rate) : series_.InUnit(measured.matched);
  }

  // Returns the amount to compare.
  Exact BeginValue(const Picked& picked, const std::optional<Real>& rate,
                   AssertionResult& check) const {
    check.unit = result_.unit + (rate ? "/s" : "");
    check.events = EventsBehind(picked.matched);
    return AmountOf(picked, rate);
  }

  void Compare(const ValueNear& near, const Picked& picked, AssertionResult& check) const {
    const Figure& figure = near.value;
    const Exact actual = BeginValue(picked, figure.from_truth ? std::nullopt : picked.rate, check);
    check.truth = figure.truth_key;
    const auto true_value = [&](const Truth& truth) {
      return truth.RequireIn(figure.truth_key, result_.unit);
    };
    CompareValue(
        check, actual,
        figure.from_truth ? truth_range_.Nearest(true_value, actual, check) : figure.number,
        near.margin);
    RequirePresence(series_, picked, picked.rate && !figure.from_truth, check);
    // A loss that has already failed the block needs no doubt, and may be a known bug.
    if (figure.from_truth && !lacks_samples_) DoubtGaps(series_, picked, check);
    ExplainShortfall(check);
  }

  void Compare(const ValueBounds& bounds, const Picked& picked, AssertionResult& check) const {
    CompareToBounds(check, BeginValue(picked, picked.rate, check), bounds.value);
    ExplainShortfall(check);
  }

  static void Compare(const Presence& presence, const Picked& picked, AssertionResult& check) {
    check.quantity = Quantity::kPresence;
    check.unit = "samples";
    CompareToBounds(check, picked.matched_samples,
                    presence.is_present ? Bounds{.min = 1} : Bounds{.max = 0});
  }

  static void Compare(const DistinctCount& distinct, const Picked& picked, AssertionResult& check) {
    check.quantity = Quantity::kCount;
    check.unit = "values of " + distinct.label;
    CompareToBounds(check, picked.distinct_values.at(distinct.label), distinct.count);
  }

  void Compare(const Scatter& scatter, const Picked& picked, AssertionResult& check) const {
    check.unit = "points";
    CompareToBounds(check, ScatterOf(series_, matches_, picked.entry, scatter.by),
                    {.max = scatter.max_points});
    // A share that is 0 in every round does not scatter.
    if (picked.matched_samples == 0)
      Fail("no sample matches, so there is no share whose scatter could be measured");
  }

  void Compare(const WholeRound& round, const Picked& picked, AssertionResult& check) const {
    check.unit = "s";
    check.counts_mishaps = true;
    check.evidence = RoundsOfEntry{series_, matches_, picked.entry, truth_}.Of(round);
    CompareToBounds(check, Weigh(*check.evidence).error, {.max = kMostLostSeconds});
  }

  void Compare(const EveryRound& round, const Picked& picked, AssertionResult& check) const {
    const RoundTally worst = RoundsOfEntry{series_, matches_, picked.entry, truth_}.WorstOf(round);
    check.unit = result_.unit;
    check.truth = fmt::format("{} in round {}", round.truth_key, worst.round);
    CompareValue(check, std::round(worst.measured), std::round(worst.truth), round.margin);
  }

  void JudgeOne(const SumNear& near) {
    const AssertionResult blank = {.kind = SumNear::kKind,
                                   .place = near.place,
                                   .subject = "sum of all entries' matches",
                                   .unit = result_.unit + (summed_.rate ? "/s" : ""),
                                   .events = sum_events_};
    Add(blank, [&](AssertionResult& check) {
      if (!sum_is_known_) Fail("an entry could not be measured");
      CompareValue(check, sum_, near.sum, near.margin);
      AssertionResult least;
      AssertionResult most;
      CompareValue(least, least_sum_, near.sum, near.margin);
      CompareValue(most, most_sum_, near.sum, near.margin);
      DoubtEstimates(least, most, check);
      if (block_.scale_by_duration) DoubtRate(series_, summed_, check);
      RequirePresence(series_, summed_, summed_.rate.has_value(), check);
      // Beside other matches, one entry's doubt is that entry's own.
      if (sum_doubt_ && summed_.matched_samples == 0) Apply(*sum_doubt_, check);
      ExplainShortfall(check);
      if (check.outcome != Outcome::kFails || diagnoses_left_ == 0) return;
      Diagnose(series_, matches_, block_.entries.size() == 1 ? block_.entries[0] : Entry{}, check);
    });
  }

  void ExplainShortfall(AssertionResult& check) const {
    const auto nanos_per_unit = CpuNanosPerUnit();
    const bool falls_short = check.outcome == Outcome::kFails && check.actual < check.allowed.min;
    // A stack that is missing altogether is not a matter of rates.
    if (!falls_short || !nanos_per_unit || check.actual == 0) return;
    const auto os = OsCpuNanos(*nanos_per_unit);
    if (os && result_.total * *nanos_per_unit > 0.95 * *os) return;
    const auto seconds = [](std::optional<Real> nanos) {
      return nanos ? std::optional(*nanos / kNanosPerSecond) : std::nullopt;
    };
    if (auto hint = TickHint(series_, seconds(WallNanos()), seconds(os))) {
      check.notes.push_back(std::move(*hint));
    }
  }

  const Series& series_;
  const Profile& named_;
  const StackMatches& matches_;
  const Block& block_;
  const Truth& truth_;
  const TruthRange truth_range_;
  const JudgeOptions& options_;
  int diagnoses_left_;
  BlockResult result_;
  Real events_ = 0;
  std::vector<StackId> impossible_;
  std::vector<Warning> about_type_;
  std::optional<Warning> about_its_end_;
  bool lacks_symbols_ = false;
  bool lacks_samples_ = false;
  // For value-matching-sum.
  Exact sum_;
  Exact least_sum_;
  Exact most_sum_;
  Measurement summed_;
  Real sum_events_ = 0;
  bool sum_is_known_ = true;
  std::optional<Warning> sum_doubt_;
  // The most that one entry holds against a truth, and that any entry looks at.
  Sum held_to_truth_ = 0;
  Sum stacks_held_to_truth_ = 0;
  Sum asserted_on_ = 0;
  bool picks_any_ = false;
};

}  // namespace

BlockResult Unjudgeable(const Block& block, std::string why) {
  return {
      .requested_type = block.profile_type,
      .assertions = {{.place = block.place, .subject = "the profile", .message = std::move(why)}}};
}

std::vector<BlockResult> Judge(const Profile& profile, std::span<const Block* const> blocks,
                               const Truth& truth, const JudgeOptions& options) {
  std::vector<const Block*> with_full_names;
  std::ranges::remove_copy_if(blocks, std::back_inserter(with_full_names), &Block::has_bare_names);
  const StackMatches shared(profile, with_full_names, truth, options.searches);
  std::vector<BlockResult> block_results;
  for (const Block* block : blocks) {
    try {
      const std::optional<Profile> seen = ProfileSeenBy(*block, profile);
      std::optional<StackMatches> own;
      if (seen && block->has_bare_names)
        own.emplace(*seen, std::span(&block, 1), truth, options.searches);
      const StackMatches& matches = own ? *own : shared;
      const TypeChoice type = TypeOf(profile, *block);
      const Profile& whole = seen ? *seen : profile;
      const std::optional<Profile> last = WithLastSnapshots(whole, type.type);
      const Series series(last ? *last : whole, type, block->merge_files);
      block_results.push_back(BlockJudge(series, profile, matches, *block, truth, options).Judge());
      if (last && !block->merge_files) {
        block_results.back().Doubt(
            "mixed_snapshots",
            "the file has several snapshots of one process, which do not add "
            R"(up; "merge_files": true judges the last)");
      }
    } catch (const InputError& error) {
      block_results.push_back(Unjudgeable(*block, error.what()));
    }
  }
  return block_results;
}

}  // namespace stackproof
