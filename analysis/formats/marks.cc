#include "analysis/formats/marks.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/profile/meaning.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/symbol_share.h"

namespace stackproof {
namespace {

constexpr std::string_view kEstimatedMark = "(estimated stack)";
constexpr std::string_view kGapsMark = "(time from few gaps)";
constexpr size_t kFewGaps = 29;

using Frames = std::vector<FrameId>;

// Unlike RewriteStacks, it keeps all ids and tells `edit` which stack it has.
Profile EditEachStack(const Profile& profile,
                      const std::function<StackId(ProfileBuilder&, StackId)>& edit) {
  std::vector<std::optional<StackId>> edited(profile.stacks.size());
  return Rewrite(profile, [&](ProfileBuilder& builder, SampleEdit& sample) {
    std::optional<StackId>& stack = edited[Index(sample.stack)];
    if (!stack) stack = edit(builder, sample.stack);
    sample.stack = *stack;
  });
}

StackId UnderMark(std::string_view mark, std::span<const FrameId> stack, ProfileBuilder& builder) {
  Frames frames = {builder.Frame(mark)};
  frames.insert(frames.end(), stack.begin(), stack.end());
  return builder.Stack(frames);
}

}  // namespace

Profile MarkEstimatedStacks(Profile profile) {
  if (profile.estimated_stacks.empty()) return profile;
  return EditEachStack(profile, [&](ProfileBuilder& builder, StackId stack) {
    return profile.estimated_stacks.contains(stack)
               ? UnderMark(kEstimatedMark, profile.stacks[stack], builder)
               : stack;
  });
}

bool RestsOnFewGaps(const Profile& profile, TypeId type) {
  if (!profile.Type(type).is_from_gaps()) return false;
  std::vector<double> gaps;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(type);
    if (!column || segment.row_kind != RowKind::kSamples) continue;
    for (size_t row = 0; row < segment.size(); ++row)
      gaps.push_back(std::abs(static_cast<double>(segment.Value(row, *column))));
  }
  const auto rest = gaps.begin() + static_cast<ptrdiff_t>(std::min(kFewGaps, gaps.size()));
  std::ranges::nth_element(gaps, rest, std::greater());
  return std::accumulate(gaps.begin(), rest, 0.0) > std::accumulate(rest, gaps.end(), 0.0);
}

Profile MarkTimeFromGaps(const Profile& profile) {
  return EditEachStack(profile, [&](ProfileBuilder& builder, StackId stack) {
    return UnderMark(kGapsMark, profile.stacks[stack], builder);
  });
}

void ReadMarks(Profile& profile) {
  const auto is_mark = [&](const Function& function) {
    return profile.Text(function.name) == kEstimatedMark ||
           profile.Text(function.name) == kGapsMark;
  };
  if (std::ranges::none_of(profile.functions, is_mark)) return;
  bool is_from_gaps = false;
  Profile plain = EditEachStack(profile, [&](ProfileBuilder& builder, StackId stack) {
    std::span<const FrameId> frames = profile.stacks[stack];
    bool is_estimated = profile.estimated_stacks.contains(stack);
    for (; !frames.empty() && is_mark(profile.FunctionOf(frames.front()));
         frames = frames.subspan(1))
      (profile.NameOf(frames.front()) == kGapsMark ? is_from_gaps : is_estimated) = true;
    const StackId unmarked = builder.Stack(frames);
    if (is_estimated) builder.MarkEstimated(unmarked);
    // The mark does not say which functions were in a cycle, so any may have been.
    for (size_t i = 0; is_estimated && profile.estimated_stacks.empty() && i < frames.size(); ++i)
      builder.MarkRecursive(profile.At(frames[i]).function);
    return unmarked;
  });
  if (profile.estimated_stacks.empty() && !plain.estimated_stacks.empty()) {
    plain.losses.push_back({loss::kEstimated, "stacks were estimated from a call graph",
                            plain.estimated_stacks.size()});
  }
  for (SampleType& type : plain.types) {
    const auto unit = ParseUnit(type.unit);
    if (is_from_gaps && unit && unit->dimension == Dimension::kTime && !type.is_from_gaps())
      type.derivation = Derivation::kGapAfter;
  }
  profile = std::move(plain);
}

bool LacksMostSymbols(const Profile& profile, TypeId type) {
  if (std::ranges::count(profile.frames, Naming::kNone, &Frame::naming) == 0) return false;
  return PercentWithoutSymbol(profile, type) >= kMostPercentWithoutSymbol;
}

Profile WithAddressNames(const Profile& profile) {
  return RewriteStacks(profile, [](ProfileBuilder& builder, Frames& frames) {
    for (FrameId& id : frames) {
      const Frame frame = builder.tables().At(id);
      if (frame.naming == Naming::kNone) id = builder.AddressFrame(frame.address, frame.module);
    }
  });
}

}  // namespace stackproof
