// What a page is made from: the runs of one expectation, and all that was found about each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/audit.h"
#include "analysis/statistics/flakiness.h"

namespace stackproof {

struct ReportedRun {
  RunVerdict verdict;
  std::vector<std::string> problems;  // What failed it, other than its assertions.
  std::vector<std::string> notes;
  std::optional<AuditResult> audit;
};

struct RunSet {
  std::string name;
  std::string description;
  std::vector<ReportedRun> runs;

  // Keeps the pictures of the first runs only, so that a hundred runs still make a small page.
  void Add(ReportedRun run);
  Flakiness Study() const;
};

// An empty set, named after the expectation.
RunSet SetFor(const Expectation& expectation);

// A run whose verdict is its analysis's.
ReportedRun RunOf(RunResult run_result);

// Makes the audit a part of the run's verdict.
void RequireAudit(const AuditResult& audit, ReportedRun& run);

// An audit analyzes the run dozens of times, so a page gets one only where that is quick.
// It is shown, and changes no verdict.
void AuditForPage(const Expectation& expectation, const RunFolder& folder, ReportedRun& run);

}  // namespace stackproof
