#include "analysis/statistics/bands.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/intervals/textbook.h"
#include "analysis/verdict/known_bug.h"

namespace stackproof {
namespace {

constexpr size_t kFewestFailures = 3;

struct Misses {
  std::vector<double> ratios;
  std::set<const RunResult*> runs;
  bool has_held = false;
  // The ratios nearest to those that hold, on each side where a run failed.
  std::optional<double> below;
  std::optional<double> above;
};

// Beyond it, enough runs would fail.
Bounds HoldingRangeOf(const AssertionResult& check) {
  if (!check.weighed) return check.allowed;
  const Real tolerance = check.weighed->tolerance;
  if (!check.expected) return {.max = tolerance};
  const Real reach =
      check.quantity == Quantity::kShare ? tolerance : *check.expected * tolerance / 100;
  return {*check.expected - reach, *check.expected + reach};
}

void Add(const AssertionResult& check, const RunResult& run, Misses& misses) {
  misses.has_held |= check.holds();
  const Real base = BaseOfBands(check);
  if (check.outcome != Outcome::kFails || !check.actual || base <= 0 ||
      (check.weighed && !check.weighed->is_likely_off))
    return;
  misses.ratios.push_back(*check.actual / base);
  misses.runs.insert(&run);
  const Bounds holding = HoldingRangeOf(check);
  if (check.actual < holding.min) {
    misses.below = holding.min.value_or(0) / base;
  } else {
    misses.above = holding.max.value_or(0) / base;
  }
}

}  // namespace

std::vector<KnownBug::Failure> ProposeBands(std::span<const RunResult> runs, double rate) {
  std::map<std::string, Misses> by_id;
  for (const RunResult& run : runs) {
    if (!run.WhyBroken().empty() || (!run.WhyDisturbed().empty() && !run.WantsMoreRuns())) continue;
    for (const BlockResult& block : run.blocks) {
      for (const AssertionResult& check : block.assertions) {
        if (!block.excused) Add(check, run, by_id[check.id]);
      }
    }
  }
  std::erase_if(by_id, [](const auto& one) { return one.second.runs.size() < kFewestFailures; });
  std::vector<KnownBug::Failure> bands;
  for (const auto& [id, misses] : by_id) {
    const Moments ratios = MomentsOf(misses.ratios);
    const double reach = ratios.sd == 0 ? 0
                                        : Forecast{0, ratios.sd, misses.runs.size()}.MarginFor(
                                              rate / static_cast<double>(by_id.size()));
    double low = std::max(ratios.mean - reach, 0.0);
    double high = ratios.mean + reach;
    if (!misses.below) low = std::max(low, misses.above.value_or(0));
    if (!misses.above) high = std::min(high, misses.below.value_or(0));
    bands.push_back({.id = id,
                     .min = std::floor(100 * std::min(low, ratios.min) + 1e-9) / 100,
                     .max = std::ceil(100 * std::max(high, ratios.max) - 1e-9) / 100,
                     .is_sometimes = misses.has_held});
  }
  return bands;
}

}  // namespace stackproof
