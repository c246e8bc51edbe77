#include "gtest_scenarios/gtest/messages.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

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

class RunPrinter {
 public:
  RunPrinter(const RunResult& run, bool quiet)
      : run_(run), file_(run.expectation_path), quiet_(quiet) {}

  void Show() const {
    for (const std::string& line : DescribeContext(run_)) Note(line);
    if (run_.strict || !quiet_) ShowWarnings(file_, run_.warnings, run_.strict);
    for (const std::string& problem : run_.problems) FailAt(file_, problem);
    for (const std::string& error : run_.errors) FailAt(file_, "error: " + Printable(error));
    for (BlockHeadings headings; const BlockResult& block : run_.blocks) {
      Note(headings.Next(block));
      for (const AssertionResult& check : block.assertions) ShowAssertion(check, block);
    }
    if (run_.blocks.empty() && run_.passed()) Note(std::string(kOnlyExitCodeText));
    ShowAudit();
    if (run_.profiles_path.empty()) return;
    const fs::path folder = run_.profiles_path;
    // A problem of the workload comes with its log.
    if (run_.failed() && run_.problems.empty()) Note(DescribeLog(folder / kOutputFileName));
    Note(Printable("report: " + (folder / kPageFileName).string()));
  }

 private:
  void Note(const std::string& text) const {
    if (!quiet_ && !text.empty()) Print(text);
  }

  void Succeed(size_t line, const std::string& text) const {
    Note(text);
    Record(testing::TestPartResult::kSuccess, file_, line, text);
  }

  void ShowAssertion(const AssertionResult& check, const BlockResult& block) const {
    const Standing standing = StandingOf(check, block);
    if (standing == Standing::kExcused || standing == Standing::kUndecided)
      return Note(CheckLine(check, block, StdoutWantsColor()));
    if (standing != Standing::kFailed)
      return Succeed(check.place.line, CheckLine(check, block, StdoutWantsColor()));
    // In GoogleTest's XML a failure stands alone, so it names its profile.
    std::string text = CheckLine(check, block, false);
    if (!block.files.empty())
      text += "\n        in " + Printable(block.requested_type + " of " + Join(block.files, " + "));
    FailAt(file_, text, check.place.line);
  }

  void ShowAudit() const {
    if (!run_.audit || !run_.audit_decides) return;
    if (!run_.fails_audit()) return Succeed(1, "audit: " + AuditSummary(*run_.audit));
    std::ostringstream text;
    WriteAuditText(run_, text);
    FailAt(file_, fmt::format("{}\n{}", kSurvivorText, text.str()));
  }

  const RunResult& run_;
  fs::path file_;
  bool quiet_;
};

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

void ShowRun(const RunResult& run, bool quiet) { RunPrinter(run, quiet).Show(); }

}  // namespace stackproof
