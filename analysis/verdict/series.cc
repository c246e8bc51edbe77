#include "analysis/verdict/series.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "analysis/profile/labels.h"
#include "analysis/profile/summary.h"
#include "analysis/profile/symbol_share.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

// For a heap that is sampled once in so many bytes: how many samples that makes.
std::optional<Sum> SamplesBehindHeap(const Profile& profile, TypeId type) {
  const std::string_view meaning = MeaningOf(profile.Type(type));
  if (!meaning.starts_with("alloc-") && !meaning.starts_with("inuse-")) return std::nullopt;
  const auto space = ChooseType(profile, std::string(meaning.substr(0, 6)) + "space");
  for (const Segment& segment : profile.segments) {
    const auto& period = segment.period;
    if (!space || !period || period->amount <= 1) continue;
    if (ParseUnit(period->type.unit) == Unit{Dimension::kBytes, 1}) {
      return Summarize(profile, space->type).total * space->factor / period->amount;
    }
  }
  return std::nullopt;
}

Sum CoveredWithin(std::vector<Span> spans, const std::optional<TimeRange>& range, Sum origin) {
  if (!range) return CoveredNanos(spans);
  for (Span& span : spans) {
    const Sum start = span.start_ns ? *span.start_ns : origin;
    const Sum end = start + span.duration_ns;
    const Sum from = std::clamp(range->from, start, end);
    span.start_ns = static_cast<int64_t>(from);
    span.duration_ns = static_cast<int64_t>(std::clamp(range->to.value_or(end), from, end) - from);
  }
  return CoveredNanos(spans);
}

// By label set.
std::vector<bool> AreScheduled(const Profile& profile) {
  std::vector<bool> scheduled(profile.label_sets.size());
  for (size_t i = 0; i < scheduled.size(); ++i) {
    scheduled[i] = std::ranges::none_of(
        profile.label_sets[static_cast<LabelSetId>(i)],
        [&](const Label& label) { return profile.Text(label.key) == kUnscheduledKey; });
  }
  return scheduled;
}

Sum ToNanos(Real seconds) {
  return static_cast<Sum>(std::round(std::min(seconds, 1e18) * kNanosPerSecond));
}

}  // namespace

int64_t TimeRange::PartOf(int64_t value, int64_t timestamp, int64_t reach) const {
  if (reach == 0) return timestamp >= from && (!to || timestamp < *to) ? value : 0;
  const Sum start = Sum{timestamp} + std::min<int64_t>(reach, 0);
  const Sum end = Sum{timestamp} + std::max<int64_t>(reach, 0);
  // Rounding each end on its own makes the parts of adjacent windows add up.
  const auto until = [&](Sum time) {
    return value * (std::clamp(time, start, end) - start) / (end - start);
  };
  return static_cast<int64_t>(until(to.value_or(end)) - until(from));
}

Series::Series(const Profile& profile, TypeChoice choice, bool merged)
    : profile_(profile),
      choice_(std::move(choice)),
      offsets_(profile.stacks.size() + 1),
      parts_(PartsPerCount(choice_.unit)) {
  // A counting sort: first each stack's place, then its samples.
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice_.type);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      if (segment.Value(row, *column) != 0) ++offsets_[Index(segment.stacks[row]) + 1];
    }
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  samples_.resize(offsets_.back());
  std::vector<size_t> next = offsets_;
  std::map<uint32_t, uint32_t> groups;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice_.type);
    if (!column) continue;
    const uint32_t group =
        groups.try_emplace(merged ? 0 : segment.span.resource, groups.size()).first->second;
    group_spans_.resize(groups.size());
    group_spans_[group].push_back(segment.span);
    const int64_t factor = choice_.FactorIn(segment);
    if (!segment.reaches.empty()) reaches_.resize(samples_.size());
    for (size_t row = 0; row < segment.size(); ++row) {
      if (segment.Value(row, *column) == 0) continue;
      const int64_t value = CheckedMultiply(segment.Value(row, *column), factor);
      const size_t place = next[Index(segment.stacks[row])]++;
      samples_[place] = {value, segment.Timestamp(row), segment.label_sets[row], group};
      if (!segment.reaches.empty()) reaches_[place] = segment.reaches[row];
      total_ += value;
      has_negative_values_ |= value < 0;
      span_rows_ += segment.row_kind == RowKind::kSpans ? 1 : 0;
    }
  }
  FindUntimedValues(merged);
}

void Series::FindUntimedValues(bool merged) {
  using Source = std::pair<uint32_t, uint32_t>;  // A record and a resource.
  std::set<uint32_t> timed_records;
  std::set<Source> timed;
  std::set<Source> untimed;
  for (const Segment& segment : profile_.segments) {
    const auto column = segment.ColumnOf(choice_.type);
    if (!column) continue;
    const Source source = {segment.span.record, segment.span.resource};
    if (segment.span.duration_ns > 0) {
      timed_records.insert(source.first);
      timed.insert(source);
      continue;
    }
    for (size_t row = 0; row < segment.size() && !untimed.contains(source); ++row) {
      if (segment.Value(row, *column) != 0) untimed.insert(source);
    }
  }
  for (const Source& source : untimed) {
    has_untimed_part_ |= timed.contains(source);
    has_untimed_file_ |= merged && !timed_records.contains(source.first);
  }
}

const std::optional<Extent>& Series::extent() const {
  if (!extent_) extent_ = ExtentOf(profile_);
  return extent_;
}

Real Series::PercentWithoutSymbol() const {
  if (!percent_without_symbol_)
    percent_without_symbol_ = stackproof::PercentWithoutSymbol(profile_, choice_.type);
  return *percent_without_symbol_;
}

Sum Series::DurationNanos(const std::optional<TimeRange>& range) const {
  std::vector<Span> spans;
  for (const auto& group : group_spans_) spans.insert(spans.end(), group.begin(), group.end());
  return CoveredWithin(std::move(spans), range, range ? extent().value_or(Extent{}).start : 0);
}

std::optional<Real> Series::Rate(std::span<const Sum> by_group,
                                 const std::optional<TimeRange>& range) const {
  const Sum overall = DurationNanos(range);
  if (overall == 0) return std::nullopt;
  if (has_untimed_file_)
    Fail("no rate: a merged profile has no duration, so it would add values and no time");
  Real rate = 0;
  for (size_t group = 0; group < by_group.size(); ++group) {
    const std::vector<Span>& spans = group_spans_[group];
    const auto is_timed = [](const Span& span) { return span.duration_ns > 0; };
    const auto is_unplaced = [&](const Span& span) { return is_timed(span) && !span.start_ns; };
    if (std::ranges::count_if(spans, is_timed) > 1 && std::ranges::any_of(spans, is_unplaced)) {
      Fail("no rate: without start times, the profiles may have run together or in turn");
    }
    // A resource with a single sample may report no duration; it was watched as long as the rest.
    const Sum own = CoveredWithin(spans, range, range ? extent().value_or(Extent{}).start : 0);
    rate += static_cast<Real>(by_group[group]) * kNanosPerSecond /
            static_cast<Real>(own > 0 ? own : overall);
  }
  return rate;
}

TimeRange Series::RangeOf(const Window& window) const {
  const std::optional<Extent>& extent = this->extent();
  if (!extent) Fail("a window needs timestamps, and the profile has none");
  TimeRange range = {.from = extent->start + ToNanos(window.from_sec)};
  if (window.to_sec) range.to = extent->start + ToNanos(*window.to_sec);
  // Silence up to the end cannot be told from a profiler that has stopped.
  if (range.from > extent->last_sample) {
    Fail("the window begins after the profile's last sample, at {} s",
         FormatNumber(ToSeconds(extent->last_sample - extent->start)));
  }
  return range;
}

bool Series::is_of_a_timer() const {
  const SampleType& type = profile_.Type(choice_.type);
  const std::string_view meaning = MeaningOf(type);
  return meaning == kCpuTime || meaning == kWallTime || choice_.by_period || type.name == "samples";
}

const std::vector<TimeRange>& Series::Silences() const {
  if (silences_) return *silences_;
  std::vector<TimeRange>& silences = silences_.emplace();
  if (!is_of_a_timer()) return silences;
  std::vector<std::pair<Sum, Sum>> rows;
  for (const Segment& segment : profile_.segments) {
    for (size_t row = 0; segment.ColumnOf(choice_.type) && row < segment.timestamps.size(); ++row) {
      const Sum at = segment.timestamps[row];
      if (at != kNoTimestamp) rows.emplace_back(std::minmax<Sum>({at, at + segment.Reach(row)}));
    }
  }
  std::ranges::sort(rows);
  std::vector<Sum> lengths;
  for (Sum end = rows.empty() ? 0 : rows.front().second; const auto& [from, to] : rows) {
    if (from > end) {
      silences.push_back({end, from});
      lengths.push_back(from - end);
    }
    end = std::max(end, to);
  }
  if (lengths.empty()) return silences;
  const auto middle = lengths.begin() + (std::ssize(lengths) - 1) / 2;
  std::ranges::nth_element(lengths, middle);
  const Sum least = std::max<Sum>(20 * *middle, kNanosPerSecond / 4);
  std::erase_if(silences, [&](const TimeRange& one) { return one.to < one.from + least; });
  return silences;
}

Real Series::UncoveredSeconds(const Window& window) const {
  const auto own = ExtentOf(profile_, choice_.type);
  if (!own) return 0;
  const TimeRange range = RangeOf(window);
  const Sum length = range.to.value_or(own->end) - range.from;
  const TimeRange sampled = {std::max(range.from, own->first_sample),
                             std::min(range.from + length, own->last_sample)};
  Sum covered = DurationNanos() > 0 ? DurationNanos(sampled)
                                    : std::max<Sum>(sampled.to.value_or(0) - sampled.from, 0);
  for (const TimeRange& silence : Silences()) {
    const TimeRange inside = {std::max(silence.from, sampled.from),
                              std::min(silence.to.value_or(0), sampled.to.value_or(0))};
    if (inside.to <= inside.from) continue;
    covered -= DurationNanos() > 0 ? DurationNanos(inside) : inside.to.value_or(0) - inside.from;
  }
  // The first and the last sample each fall up to a period short of the ends.
  const Sum spacing = (own->last_sample - own->first_sample) / static_cast<Sum>(own->samples);
  return length - covered > std::max(length / 10, std::min(2 * spacing, length / 2))
             ? ToSeconds(length - covered)
             : 0;
}

Sum Series::SamplingEvents() const {
  // A sampled heap's counts are scaled up: one sample may stand for thousands of objects.
  const auto sampled = SamplesBehindHeap(profile_, choice_.type);
  if (!sampled) return CountedEvents();
  return std::min(CountedEvents(), std::max(*sampled, static_cast<Sum>(size())));
}

bool Series::KnowsItsEvents() const {
  return EventCountType(profile_, choice_.type) || SamplesBehindHeap(profile_, choice_.type) ||
         (!samples_.empty() && span_rows_ == 0 && samples_.front().timestamp != kNoTimestamp);
}

Sum Series::CountedEvents() const {
  if (is_trace()) return 0;
  if (parts_ > 1) return total_ / parts_;
  const auto records = static_cast<Sum>(size() - span_rows_);
  const auto count_type = EventCountType(profile_, choice_.type);
  if (!count_type) return records;
  // A shared count type also counts the samples of other types, which are zero in ours.
  Sum events = 0;
  bool shares_rows = false;
  const std::vector<bool> is_scheduled = AreScheduled(profile_);
  for (const Segment& segment : profile_.segments) {
    const auto column = segment.ColumnOf(choice_.type);
    const auto count_column = segment.ColumnOf(*count_type);
    if (!column || !count_column) continue;
    shares_rows = true;
    for (size_t row = 0; row < segment.size(); ++row) {
      if (segment.Value(row, *column) != 0 && is_scheduled[Index(segment.label_sets[row])])
        events += segment.Value(row, *count_column);
    }
  }
  if (shares_rows) return events;
  // Apart from our rows, only a count that is named for our type is known to belong to it.
  const std::string& count_name = profile_.Type(*count_type).name;
  const bool is_generic = count_name == "samples" || count_name == "sample";
  if (is_generic && profile_.types.size() > 2) return records;
  return Summarize(profile_, *count_type).total;
}

}  // namespace stackproof
