#include "analysis/report/html/run_set.h"

#include <algorithm>

namespace stackproof {

void RunSet::Add(ReportedRun run) {
  const auto alike = std::ranges::count(runs, run.verdict.passed,
                                        [](const ReportedRun& one) { return one.verdict.passed; });
  if (alike >= (run.verdict.passed ? 1 : 3)) {
    for (BlockResult& block_result : run.verdict.run_result.block_results)
      block_result.picture.reset();
  }
  runs.push_back(std::move(run));
}

Flakiness RunSet::Study() const {
  std::vector<RunVerdict> verdicts;
  verdicts.reserve(runs.size());
  for (const ReportedRun& run : runs) verdicts.push_back(run.verdict);
  return StudyRuns(verdicts);
}

RunSet SetFor(const Expectation& expectation) {
  const fs::path path = expectation.path;
  const bool is_in_scenario = path.filename() == "expected_profile.json" && path.has_parent_path();
  const fs::path place = is_in_scenario ? path.parent_path() : path;
  return {.name = expectation.test_name.empty() ? place.string() : expectation.test_name,
          .description = expectation.note};
}

ReportedRun RunOf(RunResult run_result) {
  RunVerdict verdict = {.folder = run_result.profiles_path, .passed = run_result.Passed()};
  verdict.run_result = std::move(run_result);
  return {.verdict = std::move(verdict)};
}

void RequireAudit(const AuditResult& audit, ReportedRun& run) {
  run.audit = audit;
  if (audit.Passed()) return;
  run.verdict.passed = false;
  run.problems.emplace_back("audit: this expectation would pass a faulty profiler");
}

void AuditForPage(const Expectation& expectation, const RunFolder& folder, ReportedRun& run) {
  constexpr size_t kMostWork = 200'000;
  const RunResult& run_result = run.verdict.run_result;
  if (!run_result.Passed() || expectation.blocks.empty()) return;
  size_t records = 0;
  size_t entries = 0;
  for (const BlockResult& block_result : run_result.block_results) records += block_result.records;
  for (const Block& block : expectation.blocks) entries += block.entries.size();
  // Each entry is a mutant, and each mutant meets every record and every entry.
  if ((records + 20 * entries) * (entries + 10) <= kMostWork) {
    run.audit = RunAudit(expectation, folder);
  } else {
    run.notes.emplace_back("not audited, as that would be slow; `stackproof audit --html` does it");
  }
}

}  // namespace stackproof
