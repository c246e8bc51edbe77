#include "analysis/formats/damage.h"

#include <set>
#include <tuple>

#include "analysis/profile/meaning.h"

namespace stackproof {
namespace {

uint64_t NegativeTimes(const Profile& profile) {
  uint64_t count = 0;
  for (const Segment& segment : profile.segments) {
    for (size_t column = 0; column < segment.types.size(); ++column) {
      const auto unit = ParseUnit(profile.Type(segment.types[column]).unit);
      if (!unit || unit->dimension != Dimension::kTime) continue;
      for (size_t row = 0; row < segment.size(); ++row)
        count += segment.Value(row, column) < 0 ? 1 : 0;
    }
  }
  return count;
}

// One resource cannot record the same samples twice from the same nanosecond on. That is a file
// that was appended to itself, or an upload that was retried.
uint64_t RepeatedSamples(const Profile& profile) {
  if (profile.clock != Clock::kUnix) return 0;
  const auto content = [](const Segment* s) {
    return std::tie(s->span.resource, s->span.start_ns, s->span.duration_ns, s->types,
                    s->label_sets, s->timestamps, s->stacks, s->values);
  };
  const auto is_less = [&](const Segment* a, const Segment* b) { return content(a) < content(b); };
  std::set<const Segment*, decltype(is_less)> seen(is_less);
  uint64_t count = 0;
  for (const Segment& segment : profile.segments) {
    if (segment.span.start_ns && !seen.insert(&segment).second) count += segment.size();
  }
  return count;
}

}  // namespace

void CountDamage(Profile& profile) {
  if (const uint64_t count = NegativeTimes(profile)) {
    profile.losses.push_back({loss::kNegativeTime,
                              "times are negative, which only a difference of profiles can be",
                              count});
  }
  if (const uint64_t count = RepeatedSamples(profile)) {
    profile.losses.push_back({loss::kRepeatedSamples,
                              "samples repeat an earlier part of the file, and would count twice",
                              count});
  }
}

}  // namespace stackproof
