#include "analysis/results/block_result.h"

#include <algorithm>

namespace stackproof {

std::string_view NameOf(AssertionKind kind) {
  switch (kind) {
    case AssertionKind::kPercent:
      return "percent";
    case AssertionKind::kValue:
      return "value";
    case AssertionKind::kPercentBounds:
      return "percent_bounds";
    case AssertionKind::kValueBounds:
      return "value_bounds";
    case AssertionKind::kPresent:
      return "present";
    case AssertionKind::kDistinct:
      return "distinct";
    case AssertionKind::kSum:
      return "value-matching-sum";
    case AssertionKind::kMinSamples:
      return "min_samples";
    case AssertionKind::kUnit:
      return "unit";
    case AssertionKind::kNoProfiles:
      return "no_profiles";
    case AssertionKind::kProfile:
      break;
  }
  return "profile";
}

std::string_view NameOf(Outcome outcome) {
  if (outcome == Outcome::kHolds) return "holds";
  return outcome == Outcome::kFails ? "fails" : "unjudged";
}

bool BlockResult::AllHold() const {
  return std::ranges::all_of(assertions, &AssertionResult::holds);
}

Standing StandingOf(const AssertionResult& check, const BlockResult& owner) {
  if (check.passes()) return check.known_bug ? Standing::kKnownBug : Standing::kOk;
  return owner.excused ? Standing::kExcused : Standing::kFailed;
}

std::string_view NameOf(Standing standing) {
  if (standing == Standing::kOk) return "ok";
  if (standing == Standing::kKnownBug) return "known_bug";
  return standing == Standing::kExcused ? "excused" : "failed";
}

}  // namespace stackproof
