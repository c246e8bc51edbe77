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
}

void BlockResult::Doubt(WarningKind why, const std::string& words) {
  for (AssertionResult& check : assertions) check.Doubt(why, words);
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
