#include "analysis/results/block_result.h"

#include <algorithm>
#include <array>

namespace stackproof {

std::string_view NameOf(Outcome outcome) {
  if (outcome == Outcome::kHolds) return "holds";
  return outcome == Outcome::kFails ? "fails" : "unjudged";
}

void AssertionResult::Doubt(WarningKind why, std::string words) {
  if (outcome == Outcome::kUnjudged && !message.empty()) return;
  outcome = Outcome::kUnjudged;
  doubt = why;
  message = std::move(words);
  known_bug.reset();
  weighed.reset();
  disturbance.clear();
}

Real AssertionResult::PooledFigure() const {
  if (!evidence || !weighed) return actual.value_or(0);
  if (evidence->kind == ErrorKind::kShare) return expected.value_or(0) + weighed->error;
  if (evidence->kind != ErrorKind::kTotal && evidence->kind != ErrorKind::kExcess)
    return weighed->error;
  return expected.value_or(0) * (1 + weighed->error / 100);
}

void BlockResult::Doubt(WarningKind why, const std::string& words) {
  for (AssertionResult& check : assertions) check.Doubt(why, words);
  is_empty = false;
}

bool BlockResult::AllHold() const {
  return std::ranges::all_of(assertions, &AssertionResult::holds);
}

Standing StandingOf(const AssertionResult& check, const BlockResult& owner) {
  if (check.passes()) return check.known_bug ? Standing::kKnownBug : Standing::kOk;
  if (!check.disturbance.empty()) return Standing::kUndecided;
  return owner.excused ? Standing::kExcused : Standing::kFailed;
}

std::string_view NameOf(Standing standing) {
  constexpr std::array kNames = {"ok", "known_bug", "excused", "undecided", "failed"};
  return kNames.at(static_cast<size_t>(standing));
}

}  // namespace stackproof
