#include "analysis/profile/symbol_share.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace stackproof {

Real PercentWithoutSymbol(const Profile& profile, TypeId type) {
  std::vector<Real> weights(profile.stacks.size());
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(type);
    for (size_t row = 0; column && row < segment.size(); ++row)
      weights[Index(segment.stacks[row])] +=
          std::abs(static_cast<Real>(segment.Value(row, *column)));
  }
  const auto has_symbol = [&](FrameId frame) {
    return profile.At(frame).naming == Naming::kSymbol;
  };
  const bool all_have_symbols = std::ranges::all_of(
      profile.frames, [](const Frame& frame) { return frame.naming == Naming::kSymbol; });
  Real all = 0;
  Real named = 0;
  for (uint32_t i = 0; i < weights.size(); ++i) {
    const auto frames = profile.stacks[StackId{i}];
    all += weights[i];
    if (all_have_symbols) {
      named += frames.empty() ? 0 : weights[i];
      continue;
    }
    // A program without symbols still starts in a few named frames of its C library.
    if (weights[i] == 0 ||
        std::ranges::none_of(frames.last(std::min<size_t>(frames.size(), 2)), has_symbol))
      continue;
    named += weights[i] * static_cast<Real>(std::ranges::count_if(frames, has_symbol)) /
             static_cast<Real>(frames.size());
  }
  return all == 0 ? 0 : 100 - 100 * named / all;
}

}  // namespace stackproof
