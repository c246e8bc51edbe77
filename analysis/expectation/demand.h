// What an entry's assertions ask of its samples, taken together.
#pragma once

#include <limits>
#include <string>

#include "analysis/expectation/expectation.h"

namespace stackproof {

inline constexpr Real kUnbounded = std::numeric_limits<Real>::infinity();

struct Range {
  Real low = -kUnbounded;
  Real high = kUnbounded;

  void Narrow(const Bounds& bounds);
  bool Has(Real figure) const { return low <= figure && figure <= high; }
};

struct Demand {
  Range share;
  Range value;
  bool needs_samples = false;  // Whatever they amount to.
  bool forbids_samples = false;
  bool can_fail_at_any_share = false;
  std::optional<ShareNear> near_share;  // Those that have a margin.
  std::optional<ValueNear> near_value;

  bool PassesWithoutMatches() const { return share.Has(0) && value.Has(0) && !needs_samples; }
  bool AssertsAbsence() const { return forbids_samples || share.high == 0 || value.high == 0; }
};

Demand DemandOf(const Entry& entry);
// As if every margin were 0.
Demand ExactDemandOf(const Entry& entry);

// Such a figure falls short if samples or profiles are lost. A share need not move.
bool HoldsATotalToTruth(const Block& block);

Range RangeAround(Real value, Real margin_percent);

}  // namespace stackproof
