#include "gtest_scenarios/gtest/messages.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "analysis/report/audit_text.h"
#include "analysis/report/text.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

void Record(testing::TestPartResult::Type type, const fs::path& file, size_t line,
            const std::string& text) {
  GTEST_MESSAGE_AT_(Printable(file.string()).c_str(), static_cast<int>(line), text.c_str(), type);
}

// In GoogleTest's XML a failure stands alone, so it names its profile.
std::string FailureText(const AssertionResult& check, const BlockResult& block) {
  const std::string text = CheckLine(check, block, false);
  return block.files.empty()
             ? text
             : text + "\n        in " +
                   Printable(block.requested_type + " of " + Join(block.files, " + "));
}

}  // namespace

void FailAt(const fs::path& file, const std::string& text, size_t line) {
  Record(testing::TestPartResult::kNonFatalFailure, file, line, text);
}

void ShowWarnings(const fs::path& file, const std::vector<Warning>& warnings, bool strict) {
  for (const Warning& warning : warnings) {
    const std::string text = DescribeWarning(file.string(), warning);
    if (strict) {
      FailAt(file, text + " (STACKPROOF_STRICT=1 makes this a failure)", warning.place.line);
    } else {
      Print(text);
    }
  }
}

void ShowRun(const RunResult& run, bool quiet) {
  const fs::path file = run.expectation_path;
  const auto note = [&](const std::string& text) {
    if (!quiet && !text.empty()) Print(text);
  };
  std::ranges::for_each(DescribeContext(run), note);
  if (run.strict || !quiet) ShowWarnings(file, run.warnings, run.strict);
  for (const std::string& problem : run.problems) FailAt(file, problem);
  for (const std::string& error : run.errors) FailAt(file, "error: " + Printable(error));
  for (BlockHeadings headings; const BlockResult& block : run.blocks) {
    note(headings.Next(block));
    for (const AssertionResult& check : block.assertions) {
      if (StandingOf(check, block) == Standing::kFailed) {
        FailAt(file, FailureText(check, block), check.place.line);
        continue;
      }
      const std::string text = CheckLine(check, block, StdoutWantsColor());
      if (!GoesWithoutALine(check)) note(text);
      if (check.passes()) Record(testing::TestPartResult::kSuccess, file, check.place.line, text);
    }
    note(LineForTheRest(block, StdoutWantsColor()));
  }
  if (run.blocks.empty() && run.passed()) note(std::string(kOnlyExitCodeText));
  if (run.fails_audit()) {
    std::ostringstream text;
    WriteAuditText(run, text);
    FailAt(file, fmt::format("{}\n{}", kSurvivorText, text.str()));
  } else if (run.audit && run.audit_decides) {
    note("audit: " + AuditSummary(*run.audit));
  }
  if (run.profiles_path.empty()) return;
  const fs::path folder = run.profiles_path;
  // A problem of the workload comes with its log.
  if (run.failed() && run.problems.empty()) note(DescribeLog(folder / kOutputFileName));
  note(Printable("report: " + (folder / kPageFileName).string()));
}

}  // namespace stackproof
