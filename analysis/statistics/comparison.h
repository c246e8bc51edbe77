// Do two builds of a profiler differ? Runs are the unit: samples within one are not independent.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/intervals/textbook.h"
#include "analysis/statistics/amounts.h"
#include "analysis/statistics/figures.h"

namespace stackproof {

inline constexpr double kEffectConfidence = 0.95;

struct ComparisonOptions {
  double false_alarm_rate = 0.05;  // For all measures together.
  bool per_second = false;
  std::string truth_key;  // If set, each total is taken in percent of its run's truth.
};

// A type's total, or the share of one of its parts.
struct Difference {
  std::string type;
  Part part = Part::kTotal;
  std::string name;
  std::string unit;
  Moments base;
  Moments head;
  Interval interval;               // Of head less base.
  std::optional<double> hedges_g;  // The same in standard deviations, if there is any spread.
  double p_value = 1;              // Adjusted.
  bool is_significant = false;
  bool is_better = false;  // It is significant, and an error or a cost that fell.
  size_t lapses = 0;       // Runs of head that lie far outside all of base's.

  double change() const { return head.mean - base.mean; }
  // How far it may have moved, for all that the runs show.
  double reach() const { return std::max(-interval.low, interval.high); }
  // Otherwise it is in percent, and its changes are in points.
  bool is_amount() const { return part == Part::kTotal || part == Part::kDuration; }
};

struct Comparison {
  // kBetter is for figures that are best at zero, if all that differ have come closer to it.
  enum class Verdict : uint8_t { kNoDifference, kDiffer, kCannotTell, kBetter };

  Verdict verdict = Verdict::kCannotTell;
  std::string why_not;  // For kCannotTell.
  ComparisonOptions options;
  size_t base_runs = 0;
  size_t head_runs = 0;
  std::vector<Difference> differences;  // Totals, then shares from the largest change down.
  std::vector<std::string> notes;

  bool passes() const { return verdict == Verdict::kNoDifference || verdict == Verdict::kBetter; }
  // Something that the runs leave open, so that finding nothing worse proves nothing.
  void Doubt(const std::string& why);
};

Comparison Compare(std::span<const RunAmounts> base, std::span<const RunAmounts> head,
                   const ComparisonOptions& options = {});

// The same for figures that are already taken. One that a run lacks is a doubt.
Comparison Compare(std::span<const RunFigures> base, std::span<const RunFigures> head,
                   const ComparisonOptions& options);

}  // namespace stackproof
