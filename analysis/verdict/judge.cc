#include "analysis/verdict/judge.h"

#include <algorithm>
#include <utility>

#include "analysis/expectation/lint.h"
#include "analysis/expectation/overlap.h"
#include "analysis/support/error.h"
#include "analysis/verdict/diagnosis.h"
#include "analysis/verdict/measure.h"
#include "analysis/verdict/picture.h"
#include "analysis/verdict/sampling.h"
#include "analysis/verdict/seen_profile.h"
#include "analysis/verdict/tolerance.h"
#include "analysis/verdict/truth_range.h"
#include "analysis/verdict/type_account.h"
#include "analysis/verdict/vacuity.h"

namespace stackproof {
namespace {

// A diagnosis reads the whole profile, and a stale capture may fail thousands of entries.
constexpr int kMostDiagnoses = 20;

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
  BlockJudge(const Series& series, const StackMatches& matches, const Block& block,
             const Truth& truth, const JudgeOptions& options)
      : series_(series),
        matches_(matches),
        block_(block),
        truth_(truth),
        truth_range_(truth, block.allow_stolen_time, options.stolen_seconds),
        diagnoses_left_(options.explain_failures ? kMostDiagnoses : 0) {}

  BlockResult Judge() && {
    Summarize();
    if (!HasAnyValue(series_.profile())) {
      Add({.place = block_.place, .subject = "the profile"},
          [](AssertionResult&) { Fail("it has no samples, and an empty profile proves nothing"); });
      return std::move(result_);
    }
    // The sum needs the entries, and comes last.
    const auto* sum = FirstOf<SumNear>(block_.assertions);
    for (const BlockAssertion& assertion : block_.assertions) {
      if (!std::holds_alternative<SumNear>(assertion))
        std::visit([&](const auto& one) { JudgeOne(one); }, assertion);
    }
    for (const Entry& entry : block_.entries) JudgeEntry(entry, sum != nullptr);
    if (sum != nullptr) JudgeOne(*sum);
    GradeLosses();
    if (series_.size() == 0 && result_.AllHold()) {
      result_.warnings.push_back(
          {block_.place, fmt::format("every sample is zero in {}, so this would "
                                     "also hold if its sampler were dead",
                                     type().name)});
    }
    return std::move(result_);
  }

 private:
  const SampleType& type() const { return series_.profile().Type(series_.choice().type); }

  void Warn(const Entry& entry, const std::string& complaint) {
    result_.warnings.push_back({entry.place, Title(entry) + " " + complaint});
  }

  void GradeLosses() {
    // Not of the whole profile, which may have threads that the block says nothing about.
    const bool holds_total_to_truth = held_to_truth_ > 0 && held_to_truth_ * 10 >= asserted_on_ * 9;
    for (const Loss& loss : series_.profile().losses) {
      const LossGrade grade =
          loss.kind.is_declared && holds_total_to_truth ? LossGrade::kNote : loss.kind.grade;
      result_.losses.push_back(
          {std::string(loss.kind.name), std::string(NameOf(grade)), loss.Describe()});
    }
  }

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
    const Profile& profile = series_.profile();
    TypeAccount account = AccountForOtherTypes(series_, block_.profile_type);
    result_.notes = std::move(account.notes);
    for (std::string& warning : account.warnings)
      result_.warnings.push_back({block_.place, std::move(warning)});

    if (std::ranges::count(profile.types, type().name, &SampleType::name) > 1) {
      result_.warnings.push_back(
          {block_.place,
           fmt::format("several types are called \"{}\"; only the last, in {}, is judged",
                       type().name, type().unit)});
    }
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
          if (series_.is_trace()) Fail("the profile holds spans, which are not sampling events");
          CompareToBounds(check, series_.SamplingEvents(), {.min = least.count});
        });
  }

  void JudgeOne(const PeriodBounds& period) {
    Add({.kind = PeriodBounds::kKind, .place = period.place, .subject = "period"},
        [&](AssertionResult& check) { JudgePeriod(period, series_, check); });
  }

  void JudgeOne(const SampleRate& rate) {
    Add({.kind = SampleRate::kKind, .place = rate.place, .subject = "sample rate"},
        [&](AssertionResult& check) { JudgeSampleRate(rate, series_, truth_range_, check); });
  }

  // No single profile shows a gap: see run/gaps.h.
  static void JudgeOne(const MaxGap& /*gap*/) {}

  void JudgeEntry(const Entry& entry, bool feeds_sum) {
    const AssertionResult blank = {
        .place = entry.place, .name = entry.name, .subject = Describe(entry)};
    const bool uses_rate = feeds_sum || std::ranges::any_of(entry.assertions, IsHeldToARate);
    Measurement measured;
    try {
      measured = Measure(series_, matches_, entry, block_.scale_by_duration && uses_rate);
    } catch (const InputError& error) {
      Add(blank, [&](AssertionResult&) { Fail("{}", error.what()); });
      sum_is_known_ = false;
      return;
    }
    sum_ = sum_.Plus(AmountOf(measured, measured.rate));
    sum_events_ += EventsBehind(measured.matched);
    sum_is_rate_ |= measured.rate.has_value();
    sum_rests_on_estimates_ |= measured.rests_on_estimates;

    if (!entry.ValueTruthKey().empty()) held_to_truth_ = std::max(held_to_truth_, measured.matched);
    const bool is_only_held = !entry.ValueTruthKey().empty() && entry.assertions.size() == 1;
    asserted_on_ = std::max(asserted_on_, is_only_held ? measured.matched : measured.scope);
    if (block_.scale_by_duration && uses_rate) DoubtRate(entry, measured);

    const size_t first = result_.assertions.size();
    const Picked picked = {measured, entry};
    for (const EntryAssertion& assertion : entry.assertions) {
      Add(blank, [&](AssertionResult& check) {
        std::visit(
            [&](const auto& one) {
              check.kind = one.kKind;
              Compare(one, picked, check);
            },
            assertion);
      });
    }
    if (std::ranges::all_of(std::span(result_.assertions).subspan(first),
                            &AssertionResult::holds)) {
      for (const std::string& doubt : DoubtsAbout(entry, measured, series_)) Warn(entry, doubt);
    }
    bool is_diagnosed = false;
    for (AssertionResult& check : std::span(result_.assertions).subspan(first)) {
      if (measured.rests_on_estimates) NoteEstimates(check);
      if (check.outcome != Outcome::kFails || is_diagnosed || diagnoses_left_ == 0) continue;
      Diagnose(series_, matches_, entry, check);
      is_diagnosed = true;
      --diagnoses_left_;
    }
  }

  void DoubtRate(const Entry& entry, const Measurement& measured) {
    // An absence is the same at any rate.
    if (measured.matched == 0 || (measured.rate && !series_.has_untimed_part())) return;
    const Warning warning = {
        entry.place,
        measured.rate
            ? "a part of the profile has no duration, so it adds values and no time to the rates"
            : "scale_by_duration asks for a rate, but the profile has no duration; its total is "
              "judged instead"};
    if (!std::exchange(has_doubted_rate_, true)) result_.warnings.push_back(warning);
  }

  static void NoteEstimates(AssertionResult& check) {
    check.notes.emplace_back(
        "this rests on stacks that were estimated from a call graph; only self costs are exact");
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
        Warn(picked.entry, *complaint);
    }
    CompareShare(check, picked.matched, picked.scope, expected, near.margin,
                 !figure.from_truth && IsWhole(expected) && IsWhole(near.margin));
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

  void JudgeOne(const SumNear& near) {
    const AssertionResult blank = {.kind = SumNear::kKind,
                                   .place = near.place,
                                   .subject = "sum of all entries' matches",
                                   .unit = result_.unit + (sum_is_rate_ ? "/s" : ""),
                                   .events = sum_events_};
    Add(blank, [&](AssertionResult& check) {
      if (!sum_is_known_) Fail("an entry could not be measured");
      CompareValue(check, sum_, near.sum, near.margin);
      if (sum_rests_on_estimates_) NoteEstimates(check);
      ExplainShortfall(check);
      if (check.holds() || diagnoses_left_ == 0) return;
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
  const StackMatches& matches_;
  const Block& block_;
  const Truth& truth_;
  const TruthRange truth_range_;
  int diagnoses_left_;
  BlockResult result_;
  Real events_ = 0;
  Exact sum_;
  Real sum_events_ = 0;
  bool sum_is_known_ = true;
  bool sum_is_rate_ = false;
  bool sum_rests_on_estimates_ = false;
  // The most that one entry holds against a truth, and that any entry looks at.
  Sum held_to_truth_ = 0;
  Sum asserted_on_ = 0;
  bool has_doubted_rate_ = false;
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
      const Series series(seen ? *seen : profile, TypeOf(profile, *block), block->merge_files);
      block_results.push_back(BlockJudge(series, matches, *block, truth, options).Judge());
      if (options.draw_pictures) {
        block_results.back().picture = std::make_shared<Picture>(Draw(series, matches, *block));
      }
    } catch (const InputError& error) {
      block_results.push_back(Unjudgeable(*block, error.what()));
    }
  }
  return block_results;
}

}  // namespace stackproof
