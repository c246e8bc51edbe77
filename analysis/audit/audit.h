// Mutation testing for an expectation: injects real profilers' faults into a passing run, in
// memory, and sees which assertions notice.
#pragma once

#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/results/block_result.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

enum class FaultOutcome : uint8_t {
  kNotApplicable,
  kCaught,
  kWaived,
  kSurvived
};  // From best to worst.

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
  FaultOutcome outcome() const;
};

struct AuditResult {
  RunResult baseline;
  std::vector<FaultResult> faults;  // Empty if the baseline does not pass.

  bool Passed() const;
};

AuditResult RunAudit(const Expectation& expectation, const RunFolder& folder);

}  // namespace stackproof
