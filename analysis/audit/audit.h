// Mutation testing for an expectation: injects real profilers' faults into a passing run, in
// memory, and sees which assertions notice.
#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/results/audit_result.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// The run must pass the expectation.
AuditResult RunAudit(const Expectation& expectation, const RunFolder& folder);

}  // namespace stackproof
