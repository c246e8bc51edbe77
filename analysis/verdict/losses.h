// What the losses of a profile do to a block's verdict.
#pragma once

#include <span>
#include <string>

#include "analysis/results/block_result.h"
#include "analysis/verdict/series.h"

namespace stackproof {

// The losses that a block's own assertions measure, or that its file allows.
struct Accounted {
  bool samples = false;
  bool frames = false;
  std::span<const std::string> rules;
};

// Lists each loss in `result`, as a note, as advice or as a doubt of all its assertions.
void GradeLosses(const Series& series, const Block& block, const Accounted& accounted,
                 BlockResult& result);

// Time that comes from the gaps between samples adds up to the duration, whatever was lost. This
// says why such a total of so many `samples` proves nothing within `margin` percent. Else empty.
std::string WhyGapsProveNothing(const Series& series, Real samples, Real margin);

}  // namespace stackproof
