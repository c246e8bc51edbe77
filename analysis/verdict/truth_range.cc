#include "analysis/verdict/truth_range.h"

#include <algorithm>
#include <cmath>

namespace stackproof {

TruthRange::TruthRange(const Truth& stated, bool allows_stolen_time, Real stolen_seconds)
    : stated_(stated) {
  if (allows_stolen_time)
    other_end_ = stated.WithoutStolenTime().WithStolenTime(stolen_seconds * kNanosPerSecond);
}

Exact TruthRange::Nearest(const std::function<Exact(const Truth&)>& read, Real wanted,
                          AssertionResult& check) const {
  const Exact stated = read(stated_);
  if (!other_end_) return stated;
  const Real one = stated;
  const Real other = read(*other_end_);
  const Real nearest = std::clamp(wanted, std::min(one, other), std::max(one, other));
  // Two clocks that are read in turn always differ a little.
  if (std::abs(nearest - one) < one / 100) return stated;
  check.notes.emplace_back(
      "a hypervisor stole time, so the expected figure includes as much of that time as the "
      "profile counted");
  return nearest;
}

}  // namespace stackproof
