#include "analysis/results/run_result.h"

#include <algorithm>

namespace stackproof {

std::string_view NameOf(Verdict verdict) {
  if (verdict == Verdict::kPassed) return "passed";
  return verdict == Verdict::kKnownBug ? "known_bug" : "failed";
}

Verdict RunResult::verdict() const {
  const auto fails = [&](const Warning& warning) { return strict || warning.is_doubt(); };
  if (!problems.empty() || !errors.empty() || std::ranges::any_of(warnings, fails) ||
      fails_audit()) {
    return Verdict::kFailed;
  }
  Verdict verdict = Verdict::kPassed;
  for (const BlockResult& block : blocks) {
    for (const AssertionResult& check : block.assertions) {
      const Standing standing = StandingOf(check, block);
      if (standing == Standing::kFailed) return Verdict::kFailed;
      if (standing == Standing::kKnownBug) verdict = Verdict::kKnownBug;
    }
  }
  return verdict;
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
