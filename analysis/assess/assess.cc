#include "analysis/assess/assess.h"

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
  RunResult run =
      Analyze(expectation, folder,
              {.strict = options.strict, .judge = {.draw_pictures = options.draw_pictures}});
  if (options.audit == AuditUse::kNone || run.verdict() != Verdict::kPassed ||
      expectation.blocks.empty())
    return run;
  run.audit_decides = options.audit == AuditUse::kDecides;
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
