#include "analysis/report/cell_summary.h"

#include <cmath>

#include "analysis/expectation/assertion.h"
#include "analysis/report/audit_text.h"
#include "analysis/report/text.h"
#include "analysis/support/append.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// How far off it is, or else what it measured. Empty if it has no figure.
std::string ShortFigure(const AssertionResult& check) {
  if (!check.actual || check.outcome == Outcome::kUnjudged) return "";
  const Real figure = check.PooledFigure();
  const ErrorKind kind = check.evidence && check.weighed ? check.evidence->kind : ErrorKind::kTotal;
  if (kind == ErrorKind::kFirstRound || kind == ErrorKind::kLastRound)
    return fmt::format("lacks {:.2f} s", figure);
  if (kind == ErrorKind::kMishaps) return fmt::format("{:.3g}% of samples", figure);
  if (!check.expected || *check.expected == 0) {
    if (check.unit == "%") return fmt::format("{:.3g}%", figure);
    return FormatAmount(*check.actual, check.unit);
  }
  const Real error = figure - *check.expected;
  return check.quantity == Quantity::kShare
             ? fmt::format("{:+.1f} points", error)
             : fmt::format("{:+.1f}%", 100 * error / std::abs(*check.expected));
}

void AddError(const AssertionResult& check, CellResult& result) {
  if (check.kind == PossibleStacks::kKind && check.id != PossibleStacks::kLinesId &&
      check.construct.empty() && check.actual && check.outcome != Outcome::kUnjudged)
    KeepFurthest(result.impossible_percent, check.PooledFigure());
  // A ceiling has no error, and a rate is no total.
  if (!check.actual || !check.expected || !check.allowed.min || check.is_coarse ||
      check.kind == SampleRate::kKind)
    return;
  const Real error = check.PooledFigure() - *check.expected;
  if (check.quantity == Quantity::kShare) {
    KeepFurthest(result.share_error_points, error);
  } else if (*check.expected != 0) {
    KeepFurthest(result.total_error_percent, 100 * error / std::abs(*check.expected));
  }
}

CellResult ResultOf(const RunResult& run) {
  CellResult result = {.outcome = run.outcome(),
                       .is_pooled = run.WantsMoreRuns(),
                       .faults = run.faults,
                       .notes = run.notes,
                       .frame_rules = run.frame_rules,
                       .overhead = run.overhead,
                       .has_budget = run.has_budget,
                       .profiler = run.profiler,
                       .folder = run.profiles_path};
  if (!result.folder.empty())
    result.runs[result.folder.filename().string()] = run.passed() || result.is_pooled;
  std::vector<std::string> failures = run.problems;
  Append(failures, run.errors);
  const bool is_broken = !failures.empty();
  for (const BlockResult& block : run.blocks) {
    for (const AssertionResult& check : block.assertions) {
      const std::string text = check.title() + ": " + DescribeFigures(check);
      if (!check.holds()) result.misses.try_emplace(check.id, text);
      const Standing standing = StandingOf(check, block);
      if (standing == Standing::kFailed || standing == Standing::kKnownBug)
        result.short_misses.try_emplace(check.id, Trim(check.title() + " " + ShortFigure(check)));
      if (standing == Standing::kFailed) {
        failures.push_back(text + (check.known_bug ? "; " + check.known_bug->remark : ""));
        result.failures.try_emplace(check.id, failures.back());
      }
      if (check.disturbance.empty()) AddError(check, result);
    }
  }
  for (const Warning& warning : run.warnings) {
    result.notes.push_back("warning: " + warning.message);
    if (run.strict) failures.push_back(result.notes.back());
  }
  failures.emplace_back(kSurvivorText);
  result.reason =
      run.failed() ? failures.front().substr(0, failures.front().find('\n')) : run.WhyDisturbed();
  if (run.failed() && (is_broken || result.failures.empty()))
    result.failures.emplace(is_broken ? kBrokenRun : kStrictness, result.reason);
  result.is_disturbed = !run.failed() && !result.reason.empty();
  return result;
}

}  // namespace

CellResult Decide(std::span<const RunResult> runs) {
  std::vector<CellResult> results;
  results.reserve(runs.size());
  for (const RunResult& run : runs) results.push_back(ResultOf(run));
  return Decide(results);
}

}  // namespace stackproof
