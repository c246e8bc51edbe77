// For formats that count a function's own samples by line, apart from the samples themselves.
#pragma once

#include <algorithm>
#include <vector>

#include "analysis/profile/builder.h"
#include "analysis/support/number.h"

namespace stackproof {

// Hands the lines out to the samples, in order. Each line's total is exact.
class LineDealer {
 public:
  void Add(int64_t line, int64_t count) {
    if (count > 0) left_.emplace_back(ValidLine(line), count);
  }

  size_t line_count() const { return left_.size(); }

  // For lines that were counted on `counted` of `all` samples: the rest are taken to be like them.
  void Stretch(int64_t counted, int64_t all) {
    Sum before = 0;
    for (auto& [line, count] : left_) {
      const Sum after = std::min<Sum>(before + count, counted);
      count = static_cast<int64_t>(after * all / counted - before * all / counted);
      before = after;
    }
    std::erase_if(left_, [](const auto& line) { return line.second == 0; });
  }

  // For samples that are in the order of time: every stretch of them then gets the same mix.
  void Interleave() {
    constexpr int kSlices = 512;
    if (left_.size() < 2) return;
    std::vector<std::pair<uint32_t, int64_t>> slices;
    for (int slice = 0; slice < kSlices; ++slice) {
      for (const auto& [line, count] : left_) {
        const Sum part = Sum{count} * (slice + 1) / kSlices - Sum{count} * slice / kSlices;
        if (part > 0) slices.emplace_back(line, static_cast<int64_t>(part));
      }
    }
    left_ = std::move(slices);
  }

  // Calls `take(stack, count)` for the parts of `count` samples of `stack`, each with its leaf at a
  // line. What is left over keeps the stack as it is.
  template <typename Take>
  void Deal(StackId stack, int64_t count, ProfileBuilder& builder, const Take& take) {
    while (count > 0 && next_ < left_.size() && stack != StackId{}) {
      auto& [line, available] = left_[next_];
      if (dealt_.first != std::pair(stack, line))
        dealt_ = {{stack, line}, AtLine(stack, line, builder)};
      const int64_t part = std::min(count, available);
      take(dealt_.second, part);
      count -= part;
      available -= part;
      if (available == 0) ++next_;
    }
    if (count != 0) take(stack, count);
  }

  static StackId AtLine(StackId stack, uint32_t line, ProfileBuilder& builder) {
    const auto own = builder.tables().stacks[stack];
    std::vector<FrameId> frames(own.begin(), own.end());
    Frame leaf = builder.tables().At(frames.back());
    leaf.line = line;
    frames.back() = builder.AddFrame(leaf);
    return builder.Stack(frames);
  }

 private:
  std::vector<std::pair<uint32_t, int64_t>> left_;
  size_t next_ = 0;
  std::pair<std::pair<StackId, uint32_t>, StackId> dealt_;
};

}  // namespace stackproof
