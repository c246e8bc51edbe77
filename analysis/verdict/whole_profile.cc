#include "analysis/verdict/whole_profile.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/verdict/attribution.h"
#include "analysis/verdict/label_filter.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

// The heaviest. But a profiler may sample only some of many threads each time, and the heaviest is
// then the luckiest. So of many like ones, the middle one is held.
std::pair<Real, std::string> GroupToHold(const std::map<std::string, Real>& totals) {
  constexpr ptrdiff_t kManyGroups = 16;
  std::vector<std::pair<Real, std::string>> groups;
  groups.reserve(totals.size());
  for (const auto& [name, total] : totals) groups.emplace_back(total, name);
  std::ranges::sort(groups, std::greater());
  const auto alike = std::ranges::count_if(
      groups, [&](const auto& group) { return 2 * group.first > groups.front().first; });
  return groups.at(alike > kManyGroups ? alike / 2 : 0);
}

// The rounds of the label values that have most, such as those of the longest thread.
RoundTallies HeaviestBy(const std::vector<std::string>& keys, const Series& series, Real factor,
                        AssertionResult& check) {
  const Profile& profile = series.profile();
  std::vector<Real> by_labels(profile.label_sets.size());
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    for (const Series::Sample& sample : series.SamplesOf(StackId{i}))
      by_labels[Index(sample.labels)] += factor * static_cast<Real>(sample.value);
  }
  std::vector<std::string> groups(by_labels.size());
  std::map<std::string, Real> totals;
  for (uint32_t i = 0; i < groups.size(); ++i) {
    std::vector<std::string> values;
    for (const std::string& key : keys) {
      for (const Label& label : LabelsFor(profile, LabelSetId{i}, key))
        values.push_back(key + "=" + profile.Text(label.value));
    }
    totals[groups[i] = Join(values)] += by_labels[i];
  }
  const auto [total, heaviest] = GroupToHold(totals);
  check.actual = std::round(total);
  if (!heaviest.empty()) check.subject += ", where " + heaviest;
  RoundTallies tallies(profile);
  for (uint32_t i = 0; i < groups.size(); ++i) {
    if (groups[i] == heaviest) tallies.In(tallies.RoundOf(LabelSetId{i})).measured += by_labels[i];
  }
  return tallies;
}

void JudgeWholeTotal(const WholeProfile& whole, const Series& series, const Block& block,
                     const Truth& truth, AssertionResult& check) {
  const auto unit = ParseUnit(series.unit());
  if (!unit || unit->dimension != Dimension::kTime) Fail("{} is not a unit of time", series.unit());
  const Real most = whole.os_ns.value_or(0);
  RoundTallies tallies = HeaviestBy(whole.total_by, series, static_cast<Real>(unit->factor), check);
  const Real total = check.actual.value_or(0);
  check.unit = "nanoseconds";
  CompareToBounds(check, total, {.max = std::round(most * (1 + whole.margin / 100))});
  check.notes.push_back(fmt::format("the OS measured {:.2f} s", most / kNanosPerSecond));
  const auto held = std::ranges::find_if(
      block.entries, [](const Entry& entry) { return !entry.ValueTruthKey().empty(); });
  if (!block.has_intervals || held == block.entries.end()) return;

  // The OS has one figure for the run. The rounds only show how the profile scatters.
  const Real outside = most * tallies.In(0).measured / std::max<Real>(total, 1);
  tallies.AddTruth(truth, held->ValueTruthKey(), most - outside, &RoundTally::truth);
  tallies.In(0).truth += outside;
  check.notes.clear();
  check.expected = std::round(most);
  check.margin = whole.margin;
  check.truth = "the OS";
  check.evidence = {
      ErrorKind::kExcess, whole.margin, true, {std::move(tallies).Finish(&RoundTally::truth)}};
}

void JudgeDate(const Bounds& allowed, const Series& series, AssertionResult& check) {
  std::optional<int64_t> first;
  for (const Segment& segment : series.profile().segments) {
    const auto& start = segment.span.start_ns;
    if (start && segment.ColumnOf(series.choice().type))
      first = std::min(first.value_or(*start), *start);
  }
  if (!first || series.profile().clock != Clock::kUnix) Fail("the profile has no date");
  const Real start = ToSeconds(*first);
  const Real early = allowed.min.value_or(start) - start;
  const Real late = start - allowed.max.value_or(start);
  check.unit = "s";
  check.counts_mishaps = true;
  CompareToBounds(check, std::max({early, late, 0.0}), {.max = 0});
  if (!check.holds()) {
    check.notes.emplace_back(early > 0 ? "the profile starts that long before the run does"
                                       : "the profile starts that long after the workload does");
  }
}

void JudgeNegativeValues(const Profile& profile, AssertionResult& check) {
  size_t negative = 0;
  for (const Segment& segment : profile.segments)
    negative += std::ranges::count_if(segment.values, [](int64_t value) { return value < 0; });
  check.quantity = Quantity::kCount;
  check.counts_mishaps = true;
  CompareToBounds(check, negative, {.max = 0});
}

}  // namespace

std::vector<AssertionResult> JudgeWholeProfile(const WholeProfile& whole, const Series& series,
                                               const StackMatches& matches, const Block& block,
                                               const Truth& truth) {
  std::vector<AssertionResult> checks;
  const std::vector<std::string> ids = whole.Ids();
  const auto add = [&](std::string_view id, const char* subject, const auto& judge) {
    if (std::ranges::count(ids, id) == 0) return;
    AssertionResult& check = checks.emplace_back(AssertionResult{.kind = id,
                                                                 .place = whole.place,
                                                                 .id = std::string(id),
                                                                 .name = std::string(id),
                                                                 .subject = subject,
                                                                 .is_coarse = block.is_coarse()});
    try {
      judge(check);
    } catch (const InputError& error) {
      check.outcome = Outcome::kUnjudged;
      check.message = error.what();
    }
  };
  const Attribution parts(series, matches, block, truth);
  add(WholeProfile::kTotalId, "all stacks",
      [&](AssertionResult& check) { JudgeWholeTotal(whole, series, block, truth, check); });
  add(WholeProfile::kThreadIdsId, "those whose thread id is not that of the thread that ran them",
      [&](AssertionResult& check) { parts.JudgeThreadIds(check); });
  add(WholeProfile::kThreadNamesId,
      "those whose thread name is not that of the thread that ran them",
      [&](AssertionResult& check) { parts.JudgeThreadNames(whole.thread_name_label, check); });
  add(WholeProfile::kTimestampsId, "those with a timestamp at which their function was not running",
      [&](AssertionResult& check) { parts.JudgeTimestamps(check); });
  add(WholeProfile::kDateId, "",
      [&](AssertionResult& check) { JudgeDate(whole.start_unix_sec, series, check); });
  add(WholeProfile::kDurationId, "", [&](AssertionResult& check) {
    check.unit = "s";
    CompareToBounds(check, ToSeconds(series.DurationNanos()), whole.duration_sec);
  });
  add(WholeProfile::kNegativeId, "",
      [&](AssertionResult& check) { JudgeNegativeValues(series.profile(), check); });
  return checks;
}

}  // namespace stackproof
