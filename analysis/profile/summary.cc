#include "analysis/profile/summary.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

namespace stackproof {

Sum CoveredNanos(std::span<const Span> spans) {
  Sum covered = 0;
  std::vector<std::pair<Sum, Sum>> placed;
  for (const Span& span : spans) {
    if (span.start_ns) {
      placed.emplace_back(*span.start_ns, Sum{*span.start_ns} + span.duration_ns);
    } else {
      covered += span.duration_ns;
    }
  }
  std::ranges::sort(placed);
  Sum reached = placed.empty() ? 0 : placed.front().first;
  for (const auto& [start, end] : placed) {
    covered += std::max(end, reached) - std::max(start, reached);
    reached = std::max(end, reached);
  }
  return covered;
}

std::optional<Extent> ExtentOf(const Profile& profile, std::optional<TypeId> type) {
  constexpr Sum kFar = Sum{1} << 100;
  Extent extent = {.start = kFar, .end = -kFar, .first_sample = kFar, .last_sample = -kFar};
  for (const Segment& segment : profile.segments) {
    if (type && !segment.ColumnOf(*type)) continue;
    const std::optional<int64_t>& start = segment.span.start_ns;
    if (start) {
      extent.start = std::min<Sum>(extent.start, *start);
      extent.end = std::max(extent.end, Sum{*start} + segment.span.duration_ns);
    }
    for (size_t row = 0; row < segment.timestamps.size(); ++row) {
      const Sum at = segment.timestamps[row];
      if (at == kNoTimestamp) continue;
      const Sum from = at + std::min<int64_t>(segment.Reach(row), 0);
      extent.first_sample = std::min(extent.first_sample, from);
      extent.last_sample =
          std::max(extent.last_sample, at + std::max<int64_t>(segment.Reach(row), 0));
      if (!start) extent.start = std::min(extent.start, from);
      ++extent.samples;
    }
  }
  extent.end = std::max(extent.end, extent.last_sample);
  return extent.samples == 0 ? std::nullopt : std::optional(extent);
}

TypeSummary Summarize(const Profile& profile, TypeId type) {
  TypeSummary summary;
  std::vector<Span> spans;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(type);
    if (!column) continue;
    spans.push_back(segment.span);
    for (size_t row = 0; row < segment.size(); ++row) {
      const int64_t value = segment.Value(row, *column);
      summary.total += value;
      if (value != 0) ++summary.samples;
    }
  }
  summary.duration_ns = CoveredNanos(spans);
  return summary;
}

std::map<std::string, Sum> FoldStacks(const Profile& profile, const TypeChoice& choice,
                                      bool with_lines) {
  std::unordered_map<StackId, Sum> by_id;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice.type);
    if (!column) continue;
    const int64_t factor = choice.FactorIn(segment);
    for (size_t row = 0; row < segment.size(); ++row) {
      const int64_t value = segment.Value(row, *column);
      if (value != 0) by_id[segment.stacks[row]] += CheckedMultiply(value, factor);
    }
  }
  std::map<std::string, Sum> by_text;
  for (const auto& [stack, sum] : by_id)
    by_text[with_lines ? profile.FoldedWithLines(stack) : profile.Folded(stack)] += sum;
  return by_text;
}

bool HasAnyValue(const Profile& profile) {
  return std::ranges::any_of(profile.segments, [](const Segment& segment) {
    return std::ranges::any_of(segment.values, [](int64_t value) { return value != 0; });
  });
}

}  // namespace stackproof
