#include "analysis/expectation/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "analysis/expectation/overlap.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr Real kInfinity = std::numeric_limits<Real>::infinity();

// The figures that satisfy all of an entry's assertions of one kind.
struct Range {
  Real low = -kInfinity;
  Real high = kInfinity;

  void Narrow(const Bounds& bounds) {
    low = std::max(low, bounds.min.value_or(low));
    high = std::min(high, bounds.max.value_or(high));
  }
  bool Has(Real figure) const { return low <= figure && figure <= high; }
};

Range ShareRange(const Entry& entry, Real margin) {
  Range range;
  range.Narrow(entry.percent_bounds);
  if (entry.percent && !entry.percent->from_truth) {
    const Real percent = entry.percent->number;
    // A share that is truncated first may lie just short of the next whole number.
    const Real truncated = IsWhole(percent) && IsWhole(margin) ? 1 - 1e-9L : 0;
    range.Narrow({percent - margin, percent + margin + truncated});
  }
  return range;
}

Range ValueRange(const Entry& entry, Real margin) {
  Range range;
  range.Narrow(entry.value_bounds);
  if (entry.value && !entry.value->from_truth) {
    const Real reach = std::abs(entry.value->number) * margin / 100;
    range.Narrow({entry.value->number - reach, entry.value->number + reach});
  }
  return range;
}

Real MinDistinct(const Entry& entry) {
  return entry.distinct ? entry.distinct->count.min.value_or(0) : 0;
}

bool PassesWithoutMatches(const Entry& entry, Real margin) {
  return ShareRange(entry, margin).Has(0) && ValueRange(entry, margin).Has(0) &&
         (!entry.UsesTruth() || margin >= 100) && !entry.present.value_or(false) &&
         MinDistinct(entry) == 0;
}

std::string SuggestFloor(const Entry& entry, Real margin) {
  if (entry.percent && !entry.percent->from_truth && entry.percent->number > 0) {
    const Real percent = entry.percent->number;
    const std::string floor = fmt::format("\"min_percent\": {}", FormatNumber(percent / 2));
    if (percent + margin >= 100) {
      return fmt::format("use a margin below {}, or a floor such as {}", FormatNumber(percent),
                         floor);
    }
    return fmt::format(
        R"(add a floor such as {0}, or write "max_percent": {1} if only a ceiling is meant)", floor,
        FormatNumber(percent + margin));
  }
  if (entry.value && !entry.value->from_truth) {
    const Real value = entry.value->number;
    return fmt::format(
        R"(add a floor such as "min_value": {}, or write "max_value": {} if only a ceiling is meant)",
        FormatNumber(value / 2), FormatNumber(value + value * margin / 100));
  }
  return "use a margin below 100";
}

std::optional<std::string> NeverHolds(const Entry& entry, Real margin) {
  const Range share = ShareRange(entry, margin);
  const Range value = ValueRange(entry, margin);
  const bool needs_matches = entry.HasAssertion() && !PassesWithoutMatches(entry, margin);
  if (share.low > share.high) return "percent lies outside min_percent and max_percent";
  if (value.low > value.high) return "value lies outside min_value and max_value";
  if (share.low > 100) return "no share is above 100; was \"min_value\" or \"value\" meant?";
  if (share.high < 0) return "no share is below 0";
  if (PicksAllOfItsScope(entry) && !share.Has(100)) {
    return "it picks every sample, so its share is always 100";
  }
  Entry amounts = entry;
  amounts.present.reset();
  if (entry.present == false && !PassesWithoutMatches(amounts, margin)) {
    return "\"present\": false contradicts its other assertions";
  }
  if (entry.of && PicksNothing(*entry.of)) return "no sample can match its \"of\"";
  if (needs_matches && entry.of && AreDisjoint(entry.selector, *entry.of)) {
    return "no sample can match both it and its \"of\"";
  }
  if (needs_matches && PicksNothing(entry.selector)) {
    return "no sample can match it; look for contradicting labels, or a $ or ^ that needs escaping";
  }
  return std::nullopt;
}

std::optional<std::string> NeverFails(const Entry& entry, Real margin) {
  if (!entry.HasAssertion()) return std::nullopt;
  if (PicksNothing(entry.selector) || (entry.of && AreDisjoint(entry.selector, *entry.of))) {
    return "no sample can match it; look for contradicting labels, or a $ or ^ that needs escaping";
  }
  const Range share = ShareRange(entry, margin);
  const Range value = ValueRange(entry, margin);
  const bool others_can_fail = entry.value || value.low > 0 || value.high < kInfinity ||
                               entry.present || MinDistinct(entry) > 0 ||
                               (entry.distinct && entry.distinct->count.max) ||
                               (entry.UsesTruth() && margin < 100);
  if (others_can_fail) return std::nullopt;
  if (share.Has(0) && share.Has(100)) {
    return "every amount is allowed; " +
           (entry.percent ? SuggestFloor(entry, margin)
                          : R"(write "present": true, or a bound that rules something out)");
  }
  if (PicksAllOfItsScope(entry)) {
    return "it picks every sample, so its share is always 100; assert a \"value\" or \"min_value\"";
  }
  return std::nullopt;
}

// In JSON, "\b" is a backspace and "\f" a form feed. The regex that was meant has two backslashes.
std::optional<std::string> ControlCharacterIn(const Entry& entry) {
  std::string patterns = entry.selector.regex + (entry.of ? entry.of->regex : "");
  for (const LabelCondition& label : entry.AllLabels()) patterns += label.values_regex;
  const auto found =
      std::ranges::find_if(patterns, [](unsigned char c) { return std::iscntrl(c) != 0; });
  if (found == patterns.end()) return std::nullopt;
  return fmt::format(R"(has the control character \x{:02x} in a regex; in JSON, write \b as "\\b")",
                     static_cast<int>(*found));
}

std::optional<std::string> LintEntry(const Entry& entry, Real margin) {
  if (auto complaint = ControlCharacterIn(entry)) return complaint;
  if (const auto why = NeverHolds(entry, margin)) return "can never hold: " + *why;
  if (const auto why = NeverFails(entry, margin)) {
    return (HoldsWhenAbsent(entry, margin) ? "holds when its stack is absent, and can never fail: "
                                           : "can never fail: ") +
           *why;
  }
  return HoldsWhenAbsent(entry, margin);
}

// Greedy, from each entry in turn: it may miss a clash, but what it finds is real.
void LintShareTotal(const Block& block, std::vector<Warning>& findings) {
  constexpr size_t kMostEntries = 64;
  const auto floor_of = [&](const Entry* entry) {
    return ShareRange(*entry, block.MarginOf(*entry)).low;
  };
  std::vector<const Entry*> entries;
  Real total = 0;
  for (const Entry& entry : block.entries) {
    if (floor_of(&entry) <= 0 || floor_of(&entry) > 100) continue;
    entries.push_back(&entry);
    total += floor_of(&entry);
  }
  constexpr Real kAll = 100 + 1e-9L;
  if (total <= kAll) return;
  std::ranges::stable_sort(entries, std::greater(), floor_of);
  entries.resize(std::min(entries.size(), kMostEntries));

  for (const Entry* seed : entries) {
    std::vector<const Entry*> group = {seed};
    Real needed = floor_of(seed);
    for (const Entry* candidate : entries) {
      const bool excludes_all = std::ranges::all_of(group, [&](const Entry* member) {
        return member->of == candidate->of && member->window == candidate->window &&
               member != candidate && AreDisjoint(member->selector, candidate->selector);
      });
      if (!excludes_all) continue;
      group.push_back(candidate);
      needed += floor_of(candidate);
    }
    if (needed <= kAll) continue;
    std::vector<std::string> names;
    names.reserve(group.size());
    for (const Entry* member : group) {
      names.push_back(fmt::format("{} (line {})", Title(*member), member->place.line));
    }
    findings.push_back(
        {seed->place, fmt::format("{} can never hold together: they share no sample, yet need at "
                                  "least {}% in all; lower a percent, or use \"max_percent\"",
                                  Join(names, " and "), FormatNumber(needed))});
    return;
  }
}

bool Contradict(const Entry& a, Real margin_a, const Entry& b, Real margin_b) {
  if (a.present == false && b.HasAssertion() && !PassesWithoutMatches(b, margin_b)) return true;
  return ShareRange(a, margin_a).low > ShareRange(b, margin_b).high ||
         ValueRange(a, margin_a).low > ValueRange(b, margin_b).high;
}

// Two entries for the same samples, whose ranges do not meet.
void LintContradictions(const Block& block, std::vector<Warning>& findings) {
  std::map<std::string, const Entry*> first_by_subject;
  for (const Entry& entry : block.entries) {
    const Entry& first = *first_by_subject.try_emplace(Describe(entry), &entry).first->second;
    const Real margin = block.MarginOf(entry);
    const Real first_margin = block.MarginOf(first);
    if (&first != &entry && (Contradict(first, first_margin, entry, margin) ||
                             Contradict(entry, margin, first, first_margin))) {
      findings.push_back({entry.place, fmt::format("{} can never hold together with line {}, which "
                                                   "asks for another amount of the same samples",
                                                   Title(entry), first.place.line)});
    }
  }
}

void LintSum(const Block& block, std::vector<Warning>& findings) {
  const Real sum = block.sum.value_or(0);
  Range entries = {0, 0};
  for (const Entry& entry : block.entries) {
    const Range range = ValueRange(entry, block.MarginOf(entry));
    entries = {entries.low + std::max<Real>(range.low, std::min<Real>(range.high, 0)),
               entries.high + range.high};
  }
  const Range allowed = ValueRange({.value = Figure{.number = sum}}, block.margin);
  const Real slack = std::abs(sum) * 1e-9L;
  if (sum > 0 && (entries.low > allowed.high + slack || entries.high < allowed.low - slack)) {
    findings.push_back(
        {block.sum_place, "the sum can never hold together with its entries' values"});
  } else if (sum != 0 && block.margin >= 100) {
    findings.push_back({block.sum_place,
                        "the sum holds when all its stacks are absent; use an error-margin below "
                        "100, or \"min_value\" on the entries"});
  }
}

// Blocks that judge the same samples, each group as one block.
std::vector<Block> JoinLikeBlocks(const std::vector<Block>& blocks) {
  std::vector<Block> joined;
  for (const Block& block : blocks) {
    auto like = std::ranges::find_if(joined, [&](const Block& other) {
      return other.profile_type == block.profile_type && other.file_regex == block.file_regex &&
             other.merge_files == block.merge_files && other.infer_state == block.infer_state;
    });
    if (like == joined.end()) {
      like = joined.insert(like, block);
      continue;
    }
    for (const Entry& entry : block.entries) {
      like->entries.push_back(entry);
      like->entries.back().margin = block.MarginOf(entry);
    }
  }
  return joined;
}

}  // namespace

bool ExpectsStack(const Entry& entry) {
  return !entry.HasAssertion() || !PassesWithoutMatches(entry, 0);
}

std::optional<std::string> HoldsWhenAbsent(const Entry& entry, Real margin) {
  if (!entry.HasAssertion() || !ExpectsStack(entry) || !PassesWithoutMatches(entry, margin)) {
    return std::nullopt;
  }
  return fmt::format("holds when its stack is absent, since a margin of {} reaches 0; {}",
                     FormatNumber(margin), SuggestFloor(entry, margin));
}

std::vector<Warning> Lint(const Expectation& expectation) {
  std::vector<Warning> findings = expectation.warnings;
  if (expectation.blocks.empty() && !expectation.no_profiles) {
    findings.push_back(
        {{1, "stacks"},
         R"(the file asserts nothing; if there must be no profile, write "no_profiles": true)"});
  }
  for (const Block& block : expectation.blocks) {
    for (const Entry& entry : block.entries) {
      if (const auto complaint = LintEntry(entry, block.MarginOf(entry))) {
        findings.push_back({entry.place, Title(entry) + " " + *complaint});
      }
    }
    LintSum(block, findings);
  }
  for (const Block& block : JoinLikeBlocks(expectation.blocks)) {
    LintShareTotal(block, findings);
    LintContradictions(block, findings);
  }
  std::ranges::stable_sort(findings, {}, [](const Warning& w) { return w.place.line; });
  return findings;
}

}  // namespace stackproof
