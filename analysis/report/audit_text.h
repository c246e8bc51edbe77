#pragma once

#include <iosfwd>
#include <string>

#include "analysis/results/run_result.h"

namespace stackproof {

inline constexpr std::string_view kSurvivorText =
    "audit: this expectation would pass a faulty profiler";

// Each fault's outcome, the smallest error that each assertion would notice, and the summary.
// Nothing for a run without an audit.
void WriteAuditText(const RunResult& run, std::ostream& out);

// "caught", "SURVIVED", "waived" or "n/a".
std::string_view NameOf(FaultOutcome outcome);

// "a: caught, by total (line 7)"
std::string DescribeMutant(const MutantResult& mutant);

// "9 faults caught, 0 survived, 0 waived, 5 not applicable"
std::string AuditSummary(const AuditResult& audit);

}  // namespace stackproof
