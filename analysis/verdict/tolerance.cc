#include "analysis/verdict/tolerance.h"

#include <cmath>

namespace stackproof {
namespace {

// Limits are inclusive, but 66.9 has no exact binary form. A whole limit gets no slack, so that
// one sample in a trillion still breaks "min_percent": 100.
Real SlackAt(const Exact& limit) { return limit.AsWhole() ? 0 : std::abs(limit) * 1e-14 + 1e-14; }

Outcome Within(const Exact& figure, const Bounds& bounds) {
  const bool holds = (!bounds.min || figure >= bounds.min->Minus(SlackAt(*bounds.min))) &&
                     (!bounds.max || figure <= bounds.max->Plus(SlackAt(*bounds.max)));
  return holds ? Outcome::kHolds : Outcome::kFails;
}

}  // namespace

Real PercentOf(Sum part, Sum whole) {
  return part == whole ? 100 : static_cast<Real>(part * 100) / static_cast<Real>(whole);
}

void CompareShare(AssertionResult& check, Sum part, Sum whole, Real expected, Real margin,
                  bool truncate) {
  check.expected = expected;
  check.margin = margin;
  check.is_truncated = truncate;
  CompareToBounds(check, Exact::Ratio(part * 100, whole),
                  {Exact(expected).Minus(margin), Exact(expected).Plus(margin)});
  if (truncate) {
    const Sum whole_part = part * 100 / whole;
    check.outcome = Within(whole_part, check.allowed);
  }
}

void CompareValue(AssertionResult& check, const Exact& actual, const Exact& expected, Real margin) {
  check.expected = expected;
  check.margin = margin;
  const Real reach = std::abs(expected) * margin / 100;
  CompareToBounds(check, actual, {expected.Minus(reach), expected.Plus(reach)});
}

void CompareToBounds(AssertionResult& check, const Exact& actual, const Bounds& bounds) {
  check.actual = actual;
  check.allowed = bounds;
  check.outcome = Within(actual, bounds);
}

}  // namespace stackproof
