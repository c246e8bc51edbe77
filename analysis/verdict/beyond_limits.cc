#include "analysis/verdict/beyond_limits.h"

#include <algorithm>
#include <cmath>

#include "analysis/verdict/losses.h"
#include "analysis/verdict/sampling.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

// The fraction of the type's total that the expected figure stands for.
Real ExpectedPart(const Series& series, const Measurement& measured, bool is_rate,
                  const AssertionResult& check) {
  if (series.total() == 0) return 0;
  const Real expected = check.expected.value_or(0);
  if (check.quantity == Quantity::kShare)
    return expected / 100 * PercentOf(measured.scope, series.total()) / 100;
  return std::abs(expected / series.InUnit(series.total())) *
         (is_rate ? ToSeconds(series.DurationNanos()) : 1);
}

}  // namespace

void RequirePresence(const Series& series, const Measurement& measured, bool is_rate,
                     AssertionResult& check) {
  if (!check.holds() || measured.matched_samples > 0) return;
  const Real part = ExpectedPart(series, measured, is_rate, check);
  if (part <= 0) return;
  if (TooFewToExpect(series, part)) {
    check.notes.emplace_back("the stack is absent, but there are too few samples to expect it");
    return;
  }
  check.outcome = Outcome::kFails;
  check.notes.emplace_back(
      R"(the stack is absent, which no margin excuses; for a ceiling, write "max_percent" or "max_value")");
}

void DoubtEstimates(const AssertionResult& least, const AssertionResult& most,
                    AssertionResult& check) {
  const auto is_alike = [&](const AssertionResult& end) {
    return end.outcome == check.outcome &&
           (check.holds() || (end.actual < end.allowed.min) == (check.actual < check.allowed.min));
  };
  if (is_alike(least) && is_alike(most)) return;
  check.Doubt("estimated_stack",
              "the file has only a call graph, from which these stacks are estimated; assert on "
              "one function, or on one caller and its callee");
}

void DoubtRate(const Series& series, const Measurement& measured, AssertionResult& check) {
  // An absence is the same at any rate, and a snapshot of live memory has none.
  if (measured.matched == 0 || IsLevel(series.profile().Type(series.choice().type))) return;
  if (!measured.rate) {
    check.Doubt("no_duration",
                "scale_by_duration asks for a rate, but the profile has no duration");
  } else if (series.has_untimed_part()) {
    check.Doubt("no_duration",
                "a part of the profile has no duration, so it adds values and no time to the rate");
  }
}

void DoubtGaps(const Series& series, const Measurement& measured, AssertionResult& check) {
  if (!series.profile().Type(series.choice().type).is_from_gaps() || !check.holds()) return;
  // Many short gaps elsewhere do not vouch for a few long ones.
  const size_t rows =
      measured.matched * 2 > series.total() ? measured.matched_samples : series.size();
  const Real samples = static_cast<Real>(series.SamplingEvents()) * static_cast<Real>(rows) /
                       static_cast<Real>(std::max<size_t>(series.size(), 1));
  if (std::string why = WhyGapsProveNothing(series, samples, check.margin.value_or(0));
      !why.empty())
    check.Doubt("total_from_gaps", std::move(why));
}

}  // namespace stackproof
