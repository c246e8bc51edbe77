// Margins from measured noise. Expected values are never touched: they come from design or truth.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/expectation/margin_edit.h"
#include "analysis/statistics/flakiness.h"

namespace stackproof {

struct CalibrationOptions {
  double false_failure_rate = kDefaultFalseFailureRate;  // Of a run, over all of its margins.
  bool accept_bias = false;
};

// For an entry's margin, or for a block's where it has a sum.
struct Proposal {
  Place place;
  std::string title;
  Real current = 0;
  std::optional<Real> margin;  // Nothing if it is refused.
  std::string remark;          // Why it is refused, or what else the user should know.
};

struct Calibration {
  std::vector<Proposal> proposals;
  std::vector<MarginEdit> edits;
  std::vector<KnownBug::Failure> bands;  // See bands.h.

  bool AnyRefused() const;
};

Calibration Calibrate(const Expectation& expectation, const Flakiness& flakiness,
                      const CalibrationOptions& options = {});

}  // namespace stackproof
