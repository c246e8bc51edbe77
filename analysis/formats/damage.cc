#include "analysis/formats/damage.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include "analysis/profile/meaning.h"
#include "analysis/support/text.h"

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
std::vector<bool> RepeatedSegments(const Profile& profile) {
  const auto content = [](const Segment* s) {
    // Resources that nothing names may be one. Two could share a start only on a coarse clock.
    const bool is_coarse = s->span.start_ns.value_or(0) % 1'000'000 == 0;
    return std::pair(is_coarse ? s->span.resource : 0,
                     std::tie(s->span.start_ns, s->span.duration_ns, s->types, s->label_sets,
                              s->timestamps, s->stacks, s->values));
  };
  const auto is_less = [&](const Segment* a, const Segment* b) { return content(a) < content(b); };
  std::set<const Segment*, decltype(is_less)> seen(is_less);
  std::vector<bool> repeats;
  repeats.reserve(profile.segments.size());
  for (const Segment& segment : profile.segments) {
    repeats.push_back(profile.clock == Clock::kUnix && segment.span.start_ns &&
                      !seen.insert(&segment).second);
  }
  return repeats;
}

uint64_t RepeatedSamples(const Profile& profile) {
  uint64_t count = 0;
  for (size_t i = 0; const bool repeats : RepeatedSegments(profile)) {
    if (repeats) count += profile.segments[i].size();
    ++i;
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

void DropRepeatedSegments(Profile& profile) {
  const std::vector<bool> repeats = RepeatedSegments(profile);
  std::vector<Segment> kept;
  for (size_t i = 0; i < repeats.size(); ++i) {
    if (!repeats[i]) kept.push_back(std::move(profile.segments[i]));
  }
  profile.segments = std::move(kept);
}

const Loss* FindDamage(std::span<const Profile> records, std::string_view allowed) {
  const std::vector<std::string_view> names = Split(allowed, ',');
  for (const Profile& record : records) {
    for (const Loss& loss : record.losses) {
      if (loss.kind.grade != LossGrade::kNote && std::ranges::count(names, loss.kind.name) == 0)
        return &loss;
    }
  }
  return nullptr;
}

}  // namespace stackproof
