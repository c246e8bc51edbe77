#include "analysis/assess/assess.h"

#include "analysis/assess/breakage.h"
#include "analysis/assess/disturbance.h"
#include "analysis/assess/pairs.h"
#include "analysis/audit/audit.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/analyze.h"

namespace stackproof {
namespace {

bool IsQuickToAudit(const Expectation& expectation, const RunResult& run) {
  constexpr size_t kMostWork = 200'000;
  size_t records = 0;
  size_t entries = 0;
  for (const BlockResult& block : run.blocks) records += block.records;
  for (const Block& block : expectation.blocks) entries += block.entries.size();
  // Each entry is a mutant, and each mutant meets every record and every entry.
  return (records + 20 * entries) * (entries + 10) <= kMostWork;
}

}  // namespace

RunResult AssessRun(const Expectation& expectation, const RunFolder& folder,
                    const AssessOptions& options) {
  const bool strict = options.strict || expectation.is_strict;
  if (auto broken = MatchBreakage(expectation, folder)) return *std::move(broken);
  if (expectation.is_paired) return AssessPairs(expectation, folder, options);
  RunResult run = Analyze(expectation, folder,
                          {.strict = strict, .judge = {.draw_pictures = options.draw_pictures}});
  ExplainByDisturbance(expectation, folder, run);
  const AuditUse audit = expectation.audit_decides ? AuditUse::kDecides : options.audit;
  if (audit == AuditUse::kNone || !run.passed() || expectation.blocks.empty()) return run;
  run.audit_decides = audit == AuditUse::kDecides;
  if (run.audit_decides || IsQuickToAudit(expectation, run)) {
    run.audit = RunAudit(expectation, folder);
  } else {
    run.notes.emplace_back("not audited, as that would be slow; `stackproof audit --html` does it");
  }
  return run;
}

RunSet SetFor(const Expectation& expectation) {
  const fs::path path = expectation.path;
  const bool is_in_scenario = path.filename() == kExpectationFileName && path.has_parent_path();
  const fs::path place = is_in_scenario ? path.parent_path() : path;
  return {.name = expectation.test_name.empty() ? place.string() : expectation.test_name,
          .description = expectation.note};
}

}  // namespace stackproof
