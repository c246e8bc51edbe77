#include "gtest_scenarios/runner/known_bug.h"

#include <algorithm>

#include "analysis/report/text.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

// What a measurement is divided by: the expected figure, or the bound that it crossed.
Real BaseOf(const AssertionResult& check) {
  const Bounds& allowed = check.allowed;
  return check.expected.value_or(
      (check.actual < allowed.min ? allowed.min : allowed.max).value_or(0));
}

}  // namespace

void CheckKnownBugNames(const Scenario& scenario, const Expectation& expectation) {
  if (!scenario.config.known_bug) return;
  for (const KnownBug::Failure& failure : scenario.config.known_bug->fails) {
    size_t count = 0;
    for (const Block& block : expectation.blocks) {
      count += static_cast<size_t>(std::ranges::count_if(block.entries, [&](const Entry& entry) {
        return entry.name == failure.name && entry.HasAssertion();
      }));
    }
    if (count != 1) {
      Fail("{}: {}: exactly one entry of {} must be named \"{}\" and assert something; {} are",
           scenario.config_file().string(), failure.place.Describe(), expectation.path,
           failure.name, count);
    }
  }
}

std::optional<TestMessage> JudgeAsKnownBug(const KnownBug& bug, AssertionResult& check,
                                           const BlockResult& block_result) {
  const auto named = std::ranges::find(bug.fails, check.name, &KnownBug::Failure::name);
  if (named == bug.fails.end() || check.outcome == Outcome::kUnjudged) return std::nullopt;
  const std::string described = DescribeCheck(check);
  const auto fail = [&](const std::string& why) {
    check.outcome = Outcome::kFails;
    check.notes.push_back(why);
    return TestMessage{TestMessage::Kind::kFailure, why + "\n" + described};
  };
  if (check.holds()) {
    const bool entry_fails = std::ranges::any_of(
        block_result.checks,
        [&](const AssertionResult& other) { return other.name == check.name && !other.holds(); });
    if (entry_fails) return std::nullopt;
    return fail("the known bug did not show; if it is fixed, remove known_bug from scenario.json");
  }
  // A type without any value is a broken run, even where a ratio of 0 is in the band.
  if (block_result.total == 0) return std::nullopt;
  const Real base = BaseOf(check);
  if (!check.actual || base == 0) {
    return fail("a known bug needs an expected figure above 0 to take a ratio to");
  }
  const Real ratio = *check.actual / base;
  const bool in_band = named->min <= ratio && ratio <= named->max;
  check.allowed = {named->min * base, named->max * base};
  check.margin.reset();
  check.is_truncated = false;
  const std::string verdict = fmt::format(
      "measured / expected is {}, {} the known bug's band of {} to {}", FormatFixed(ratio, 3),
      in_band ? "inside" : "outside", FormatNumber(named->min), FormatNumber(named->max));
  if (!in_band) return fail(verdict);
  check.outcome = Outcome::kHolds;
  check.notes.push_back(verdict);
  return TestMessage{
      TestMessage::Kind::kSuccess,
      fmt::format("  bug   line {}: {}\n        {}", check.place.line, described, verdict)};
}

}  // namespace stackproof
