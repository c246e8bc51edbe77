// What became of the faults that an audit injected.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/results/block_result.h"

namespace stackproof {

// From best to worst.
enum class FaultOutcome : uint8_t { kNotApplicable, kCaught, kWaived, kSurvived };

struct MutantResult {
  std::string target;
  FaultOutcome outcome = FaultOutcome::kNotApplicable;
  std::vector<AssertionResult> caught_by;
  std::string reason;  // Why it does not apply, or the waiver's.
};

struct FaultResult {
  std::string name;
  std::string description;
  std::vector<MutantResult> mutants;  // At least one.

  // That of its worst mutant.
  FaultOutcome outcome() const {
    return std::ranges::max(mutants, {}, &MutantResult::outcome).outcome;
  }
};

struct AuditResult {
  std::vector<FaultResult> faults;

  bool has_survivor() const {
    return std::ranges::count(faults, FaultOutcome::kSurvived, &FaultResult::outcome) > 0;
  }
};

}  // namespace stackproof
