#include "analysis/results/run_result.h"

#include <algorithm>

namespace stackproof {

CellOutcome RunResult::outcome() const {
  const auto fails = [&](const Warning& warning) { return strict || warning.is_doubt(); };
  if (!problems.empty() || !errors.empty() || std::ranges::any_of(warnings, fails) || fails_audit())
    return CellOutcome::kFails;
  for (const BlockResult& block : blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (StandingOf(check, block) == Standing::kFailed) return CellOutcome::kFails;
    }
  }
  if (!WhyDisturbed().empty()) return CellOutcome::kUndecided;
  if (!faults.empty()) return OutcomeOf(faults);
  return overhead && !has_budget ? CellOutcome::kMeasured : CellOutcome::kHolds;
}

std::string RunResult::WhyDisturbed() const {
  std::string why;
  for (const BlockResult& block : blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (check.disturbance.empty()) continue;
      if (!check.wants_more_runs()) return check.title() + ": " + check.disturbance;
      if (why.empty()) why = check.title() + ": " + check.disturbance;
    }
  }
  return why;
}

bool RunResult::WantsMoreRuns() const {
  bool wants = false;
  for (const BlockResult& block : blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (!check.disturbance.empty() && !check.wants_more_runs()) return false;
      wants |= check.wants_more_runs();
    }
  }
  return wants && !failed();
}

bool RunResult::IsTooNoisy() const {
  return std::ranges::any_of(blocks, [](const BlockResult& block) {
    return std::ranges::any_of(block.assertions, [](const AssertionResult& check) {
      return !check.disturbance.empty() && check.weighed &&
             check.weighed->ruling == Ruling::kTooNoisy;
    });
  });
}

EarlierRuns RunResult::ToPool() const {
  EarlierRuns earlier;
  for (const BlockResult& block : blocks) {
    for (const AssertionResult& check : block.assertions) {
      if (check.evidence) earlier[check.key()] = check.evidence->runs;
    }
  }
  return earlier;
}

std::string RunResult::WhyBroken() const {
  if (!problems.empty()) return problems.front().substr(0, problems.front().find('\n'));
  if (!errors.empty()) return errors.front();
  for (const BlockResult& block : blocks) {
    if (block.excused) continue;
    for (const AssertionResult& check : block.assertions) {
      if (check.outcome == Outcome::kUnjudged) return check.message;
    }
  }
  return "";
}

}  // namespace stackproof
