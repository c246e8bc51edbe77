#pragma once

#include <iosfwd>
#include <string>

#include "analysis/audit/audit.h"

namespace stackproof {

// Each fault's fate, the smallest error that each assertion would notice, and the summary.
void WriteAuditText(const AuditResult& audit, std::ostream& out);

// "caught", "SURVIVED", "waived" or "n/a".
std::string_view NameOf(FaultOutcome outcome);

// "a: caught, by total (line 7)"
std::string DescribeMutant(const MutantResult& mutant);

// "9 faults caught, 0 survived, 0 waived, 5 not applicable"
std::string AuditSummary(const AuditResult& audit);

}  // namespace stackproof
