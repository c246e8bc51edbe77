#include "analysis/verdict/measure.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

std::optional<TimeRange> RangeOf(const Series& series, const Entry& entry) {
  if (!entry.window) return std::nullopt;
  return series.RangeOf(*entry.window);
}

template <typename Visit>
void ForEachSample(const Series& series, const std::vector<StackId>& stacks,
                   const std::vector<LabelCondition>& conditions,
                   const std::optional<TimeRange>& range, const Visit& visit) {
  LabelFilter filter(series.profile(), conditions);
  for (const StackId stack : stacks) {
    for (const Series::Sample& sample : series.SamplesOf(stack)) {
      if (!filter.Accepts(sample.labels, sample.timestamp)) continue;
      if (range && sample.timestamp == kNoTimestamp) {
        Fail("a window needs a timestamp on every sample, and some have none");
      }
      Series::Sample inside = sample;
      if (range)
        inside.value = range->PartOf(sample.value, sample.timestamp, series.ReachOf(sample));
      if (inside.value != 0) visit(stack, inside);
    }
  }
}

template <typename Visit>
void VisitMatches(const Series& series, const StackMatches& matches, const Entry& entry,
                  const std::optional<TimeRange>& range, const Visit& visit) {
  const std::vector<StackId>* stacks = &matches[entry.selector];
  std::vector<StackId> in_scope;
  if (entry.of) {
    std::ranges::set_intersection(*stacks, matches[*entry.of], std::back_inserter(in_scope));
    stacks = &in_scope;
  }
  ForEachSample(series, *stacks, entry.AllLabels(), range, visit);
}

// Counts the values of one label among the samples that it is shown.
class DistinctCounter {
 public:
  DistinctCounter(const Profile& profile, std::string key)
      : profile_(profile), key_(std::move(key)) {}

  void Add(const Series::Sample& sample) {
    if (key_ == kTimestampKey && sample.timestamp != kNoTimestamp) {
      values_.insert(std::to_string(sample.timestamp));
    }
    if (!seen_.insert(sample.labels).second) return;
    for (const Label& label : LabelsFor(profile_, sample.labels, key_)) {
      const std::string& text = profile_.Text(label.value);
      if (IsNullId(profile_.Text(label.key), text)) continue;
      const auto spellings = IdSpellings(profile_.Text(label.key), text, label.form);
      values_.insert(spellings.empty() ? text : spellings.front());
    }
  }
  size_t count() const { return values_.size(); }

 private:
  const Profile& profile_;
  std::string key_;
  std::unordered_set<LabelSetId> seen_;
  std::set<std::string> values_;
};

void MeasureScope(const Series& series, const StackMatches& matches, const Entry& entry,
                  Measurement& result) {
  if (!entry.of && !entry.window) {
    result.scope = series.total();
    result.scope_samples = series.size();
    return;
  }
  ForEachInScope(series, matches, entry, [&](StackId, const Series::Sample& sample) {
    result.scope += sample.value;
    ++result.scope_samples;
  });
  if (entry.of && result.scope_samples == 0) {
    Fail(
        "no sample matches \"of\", so there is nothing to judge; check it against `stackproof "
        "dump`");
  }
}

}  // namespace

Measurement Measurement::AtEnd(bool most, bool with_rounding) const {
  Measurement end = *this;
  const Sum rounding = with_rounding ? matched_leeway.rounding : 0;
  if (most) {
    end.matched += matched_leeway.more + rounding;
    end.matched_samples += matched_leeway.more > 0 ? 1 : 0;
    end.scope = std::max(scope - scope_leeway.less, end.matched);
  } else {
    end.matched =
        std::max<Sum>(matched - matched_leeway.less - rounding, std::min<Sum>(matched, 0));
    if (end.matched == 0) end.matched_samples = 0;
    end.scope += scope_leeway.more;
  }
  if (rate && matched != 0)
    end.rate = *rate * static_cast<Real>(end.matched) / static_cast<Real>(matched);
  return end;
}

void ForEachInScope(const Series& series, const StackMatches& matches, const Entry& entry,
                    const SampleVisitor& visit) {
  const Selector scope = entry.of.value_or(Selector{});
  ForEachSample(series, matches[scope], scope.labels, RangeOf(series, entry), visit);
}

void ForEachMatch(const Series& series, const StackMatches& matches, const Entry& entry,
                  const SampleVisitor& visit) {
  VisitMatches(series, matches, entry, RangeOf(series, entry), visit);
}

Real ScatterOf(const Series& series, const StackMatches& matches, const Entry& entry,
               const std::string& by) {
  struct Round {
    Real matched = 0;
    Real scope = 0;
  };
  const Regex regex(by);
  std::map<std::string, Round> rounds;
  std::unordered_map<StackId, Round*> round_of;
  Round all;
  const auto adding_to = [&](Real Round::* amount) {
    return [&, amount](StackId stack, const Series::Sample& sample) {
      const auto [round, is_new] = round_of.try_emplace(stack);
      if (const auto name =
              is_new ? regex.Extract(series.profile().Folded(stack), "\\1") : std::nullopt)
        round->second = &rounds[*name];
      if (round->second == nullptr) return;
      round->second->*amount += static_cast<Real>(sample.value);
      all.*amount += static_cast<Real>(sample.value);
    };
  };
  ForEachInScope(series, matches, entry, adding_to(&Round::scope));
  ForEachMatch(series, matches, entry, adding_to(&Round::matched));
  if (rounds.size() < 2 || all.scope <= 0)
    Fail(R"("by" finds {}, but a scatter needs at least two)", Plural(rounds.size(), "round"));
  Real distance = 0;
  for (const auto& [name, round] : rounds)
    distance += std::abs(round.matched - round.scope * all.matched / all.scope);
  return 100 * distance / all.scope;
}

Measurement Measure(const Series& series, const StackMatches& matches, const Entry& entry,
                    bool wants_rate) {
  Measurement result;
  MeasureScope(series, matches, entry, result);

  const std::optional<TimeRange> range = RangeOf(series, entry);
  std::vector<Sum> by_group(series.group_count());
  std::map<std::string, DistinctCounter> counters;
  for (const EntryAssertion& assertion : entry.assertions) {
    if (const auto* distinct = std::get_if<DistinctCount>(&assertion))
      counters.try_emplace(distinct->label, series.profile(), distinct->label);
  }

  VisitMatches(series, matches, entry, range, [&](StackId, const auto& sample) {
    result.matched += sample.value;
    ++result.matched_samples;
    by_group[sample.group] += sample.value;
    for (auto& [label, counter] : counters) counter.Add(sample);
  });
  for (const auto& [label, counter] : counters) result.distinct_values[label] = counter.count();
  if (wants_rate) result.rate = series.Rate(by_group, range);
  if (result.rate) *result.rate /= static_cast<Real>(series.parts());
  if (entry.of) result.scope_leeway = LeewayOf(series, matches, *entry.of);
  result.matched_leeway = LeewayOf(series, matches, entry.selector, entry.of.value_or(Selector{}));
  result.matched_leeway.less += result.scope_leeway.less;
  result.matched_leeway.more += result.scope_leeway.more;
  return result;
}

}  // namespace stackproof
