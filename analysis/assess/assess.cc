#include "analysis/assess/assess.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/assess/breakage.h"
#include "analysis/assess/disturbance.h"
#include "analysis/assess/pairs.h"
#include "analysis/audit/audit.h"
#include "analysis/formats/validation/validate.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/analyze.h"
#include "analysis/run/run_assertions.h"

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

// An error has left the assertions unjudged. The rest are shown, and "valid" asserts on them.
void NoteValidation(const RunFolder& folder, RunResult& result) {
  const std::set<std::string> names(folder.names().begin(), folder.names().end());
  std::set<std::string> judged;
  for (const BlockResult& block : result.blocks) {
    // "NAME#2" is a record of NAME.
    for (const std::string& file : block.files)
      judged.insert(names.contains(file) ? file : file.substr(0, file.rfind('#')));
  }
  if (judged.empty()) return;
  const std::vector<Finding> findings = ValidateInRun(folder, {judged.begin(), judged.end()});
  if (findings.empty()) result.notes.emplace_back("validate: no findings");
  for (const Finding& finding : findings) {
    const bool is_error = finding.severity == Finding::Severity::kError;
    result.notes.push_back(fmt::format("validate: {}: {}: {}", is_error ? "error" : "warning",
                                       fs::path(finding.file).filename().string(),
                                       finding.message));
  }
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
  if (options.validate) NoteValidation(folder, run);
  const AuditUse audit = expectation.audit_decides ? AuditUse::kDecides : options.audit;
  const auto is_known_to_be_empty = [](const BlockResult& block) {
    return block.is_empty && block.files.empty();
  };
  if (audit == AuditUse::kNone || !run.passed() || expectation.blocks.empty() ||
      std::ranges::any_of(run.blocks, is_known_to_be_empty))
    return run;
  run.audit_decides = audit == AuditUse::kDecides;
  if (run.audit_decides || IsQuickToAudit(expectation, run)) {
    run.audit = RunAudit(expectation, folder);
  } else {
    run.notes.emplace_back(
        "the audit was skipped because it would be slow; run `stackproof audit --html` to get it");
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
