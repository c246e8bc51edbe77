#include "analysis/verdict/known_bug.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/expectation/assertion.h"

namespace stackproof {
namespace {

// These two belong to no entry, and go by their key.
std::string_view NameForBugs(const AssertionResult& check) {
  const bool is_of_block = check.kind == SampleRate::kKind || check.kind == MaxGap::kKind;
  return is_of_block ? check.kind : std::string_view(check.name);
}

// What a measurement is divided by: the expected figure, or the bound that it crossed.
Real BaseOf(const AssertionResult& check) {
  const Bounds& allowed = check.allowed;
  const Real base =
      check.expected.value_or((check.actual < allowed.min ? allowed.min : allowed.max).value_or(0));
  // Of something that should never happen, the band is that of its rate.
  return base == 0 && check.kind == Fact::kKind ? 1 : base;
}

BugMatch Match(const KnownBug::Failure& named, const AssertionResult& check) {
  BugMatch match = {.min_ratio = named.min, .max_ratio = named.max};
  const Real base = BaseOf(check);
  if (check.holds()) {
    match.remark =
        "the known bug did not show; if it is fixed, remove known_bug from scenario.json, or "
        "known_bugs' entry from profiler.json";
  } else if (!check.actual || base == 0) {
    match.remark = "a known bug needs an expected figure above 0 to take a ratio to";
  } else {
    const Real ratio = *check.actual / base;
    match.band = {named.min * base, named.max * base};
    match.is_confirmed = named.min <= ratio && ratio <= named.max;
    match.remark = fmt::format("measured / expected is {}, {} the known bug's band of {} to {}",
                               FormatFixed(ratio, 3), match.is_confirmed ? "inside" : "outside",
                               FormatNumber(named.min), FormatNumber(named.max));
  }
  return match;
}

}  // namespace

void MatchKnownBug(const KnownBug& bug, BlockResult& block) {
  // A type without any value is a broken run, even where a ratio of 0 is in the band.
  const bool is_dead = block.total == 0 && !block.files.empty();
  for (const KnownBug::Failure& named : bug.fails) {
    const bool entry_fails =
        std::ranges::any_of(block.assertions, [&](const AssertionResult& check) {
          return NameForBugs(check) == named.name && !check.holds();
        });
    for (AssertionResult& check : block.assertions) {
      if (NameForBugs(check) != named.name || check.outcome == Outcome::kUnjudged) continue;
      if (check.holds() ? !entry_fails && !named.is_sometimes : !is_dead)
        check.known_bug = Match(named, check);
    }
  }
}

}  // namespace stackproof
