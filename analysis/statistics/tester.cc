#include "analysis/statistics/tester.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Counts of runs are coarse: with five on each side, none against four has a chance of 2.4%, and
// none against three of 8.3%. Equal builds give either far less often, since runs seldom fail.
constexpr double kTellingCount = 0.025;
constexpr double kSuspectCount = 0.11;

std::optional<double> HedgesG(const Moments& base, const Moments& head) {
  const auto degrees = static_cast<double>(base.n + head.n - 2);
  const double pooled = std::sqrt((static_cast<double>(base.n - 1) * base.sd * base.sd +
                                   static_cast<double>(head.n - 1) * head.sd * head.sd) /
                                  degrees);
  if (pooled == 0) return std::nullopt;
  return (head.mean - base.mean) / pooled * (1 - 3 / (4 * degrees - 1));
}

bool CanTell(size_t base, size_t head, double rate) {
  return base >= 2 && head >= 2 && SmallestPValue(base, head) <= rate;
}

double FurthestFromZero(const Moments& moments) { return std::max(-moments.min, moments.max); }

// A better mean does not make up for a run that is worse than all of base's.
bool IsBetter(const Difference& difference, const Stakes& stakes) {
  return stakes.IsGain(difference.base.mean, difference.head.mean) && difference.lapses == 0 &&
         FurthestFromZero(difference.head) <= FurthestFromZero(difference.base);
}

std::string TitleOf(const Difference& difference) {
  return fmt::format("{} {}{}{}", difference.type, NameOf(difference.part),
                     difference.name.empty() ? "" : " ", difference.name);
}

}  // namespace

Tester::Tester(size_t base_runs, size_t head_runs, const ComparisonOptions& options)
    : result{.options = options, .base_runs = base_runs, .head_runs = head_runs} {
  const double rate = options.false_alarm_rate;
  if (CanTell(base_runs, head_runs, rate)) return;
  size_t needed = 2;
  while (!CanTell(needed, needed, rate) && needed < 100) ++needed;
  result.why_not = fmt::format(
      "with {} against {} runs no difference could be significant; take at least {} on each side",
      base_runs, head_runs, needed);
}

std::pair<Moments, Moments> Tester::BySide(std::span<const double> values) const {
  return {MomentsOf(values.first(result.base_runs)), MomentsOf(values.subspan(result.base_runs))};
}

void Tester::Add(Difference difference, Measures measures, const Stakes& stakes) {
  std::tie(difference.base, difference.head) = BySide(measures.values);
  difference.interval = DifferenceInterval(difference.base, difference.head, kEffectConfidence);
  difference.hedges_g = HedgesG(difference.base, difference.head);
  result.differences.push_back(std::move(difference));
  measures_.push_back(std::move(measures));
  stakes_.push_back(stakes);
}

// A fault that shows in only some of head's runs spreads them so far that their mean proves
// nothing. So each is also held against base's noise alone. A lapse is large, and far outside that
// noise.
void Tester::FindLapses() {
  std::vector<size_t> moved;
  for (size_t i = 0; i < measures_.size(); ++i) {
    const auto [min, max] = std::ranges::minmax(measures_[i].values);
    if (stakes_[i].large_change > 0 && max - min >= stakes_[i].large_change) moved.push_back(i);
  }
  for (const size_t i : moved) {
    Difference& difference = result.differences[i];
    const double chance =
        result.options.false_alarm_rate / static_cast<double>(moved.size() * result.head_runs);
    const double noise = Forecast{0, difference.base.sd, result.base_runs}.MarginFor(chance);
    for (const double value : std::span(measures_[i].values).subspan(result.base_runs)) {
      if (stakes_[i].IsGain(difference.base.mean, value)) continue;
      const double fall = difference.base.mean - value;
      const double size = stakes_[i].may_only_fall ? fall : std::abs(fall);
      if (size >= std::max(noise, stakes_[i].large_change)) ++difference.lapses;
    }
  }
}

// For what befalls a run or does not: a lapse, a failure, or the lack of a type or a label.
void Tester::CountRuns(size_t index) {
  Difference& difference = result.differences[index];
  size_t in_base = 0;
  size_t in_head = difference.lapses;
  const bool is_failure = difference.part == Part::kFailures;
  if (is_failure || difference.part == Part::kPresence) {
    const std::vector<double>& values = measures_[index].values;
    for (size_t run = 0; run < values.size(); ++run) {
      if ((values[run] != 0) == is_failure) ++(run < result.base_runs ? in_base : in_head);
    }
  }
  if (in_head == 0) return;
  const double chance =
      ChanceOfSoManyInSecond(in_base, result.base_runs, in_head, result.head_runs);
  // Of the many labels and types, one that is rare may well be missing by chance.
  const double telling = is_failure || difference.lapses > 0 || in_base == 0 ? kTellingCount : 0;
  if (chance <= telling) {
    difference.is_significant = true;
    difference.p_value = std::min(difference.p_value, chance);
  } else if (is_failure && chance <= kSuspectCount) {
    AddDoubt(fmt::format(
        "head failed {} of {} and base failed {}, which is too few to be sure; take more runs",
        in_head, Plural(result.head_runs, "run"), in_base));
  } else if (difference.lapses > 1) {
    AddDoubt(
        fmt::format("in {}, {} of head's {} runs lie far outside all of base's; look at them, or "
                    "take more runs",
                    TitleOf(difference), in_head, result.head_runs));
  }
}

Comparison Tester::Test() && {
  if (has_enough_runs() && measures_.empty())
    result.why_not = "the sides have no samples of a type in common";
  if (!result.why_not.empty()) return std::move(result);
  result.verdict = Comparison::Verdict::kNoDifference;
  const std::vector<double> p_values = AdjustedPValues(measures_, result.base_runs);
  FindLapses();
  for (size_t i = 0; i < p_values.size(); ++i) {
    Difference& difference = result.differences[i];
    const double size =
        stakes_[i].may_only_fall ? -difference.change() : std::abs(difference.change());
    difference.p_value = p_values[i];
    difference.is_significant =
        p_values[i] <= result.options.false_alarm_rate && size >= stakes_[i].least_change;
    if (!difference.is_significant) CountRuns(i);
    if (!difference.is_significant) continue;
    difference.is_better = IsBetter(difference, stakes_[i]);
    result.verdict = difference.is_better && result.passes() ? Comparison::Verdict::kBetter
                                                             : Comparison::Verdict::kDiffer;
  }
  if (!doubts_.empty()) result.Doubt(doubts_.front());
  std::ranges::stable_sort(result.differences, {}, [](const Difference& difference) {
    return std::pair(!difference.is_amount(),
                     difference.is_amount() ? 0 : -std::abs(difference.change()));
  });
  return std::move(result);
}

}  // namespace stackproof
