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

bool BlockResult::AllHold() const { return std::ranges::all_of(checks, &AssertionResult::holds); }

bool RunResult::Passed() const {
  return errors.empty() && (!strict || warnings.empty()) &&
         std::ranges::all_of(block_results, [](const BlockResult& block_result) {
           return block_result.excused || block_result.AllHold();
         });
}

}  // namespace stackproof
