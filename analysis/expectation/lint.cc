#include "analysis/expectation/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "analysis/expectation/demand.h"
#include "analysis/expectation/overlap.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kPicksNothing =
    "no sample can match it; look for contradicting labels, or a $ or ^ that needs escaping";

std::string SuggestFloor(const Demand& demand) {
  if (const auto& near = demand.near_share;
      near && !near->percent.from_truth && near->percent.number > 0) {
    const Real percent = near->percent.number;
    const std::string floor = fmt::format("\"min_percent\": {}", FormatNumber(percent / 2));
    if (percent + near->margin >= 100) {
      return fmt::format("use a margin below {}, or a floor such as {}", FormatNumber(percent),
                         floor);
    }
    return fmt::format(
        R"(add a floor such as {0}, or write "max_percent": {1} if only a ceiling is meant)", floor,
        FormatNumber(percent + near->margin));
  }
  if (const auto& near = demand.near_value; near && !near->value.from_truth) {
    const Real value = near->value.number;
    return fmt::format(
        R"(add a floor such as "min_value": {}, or write "max_value": {} if only a ceiling is meant)",
        FormatNumber(value / 2), FormatNumber(value + value * near->margin / 100));
  }
  return "use a margin below 100";
}

std::optional<std::string> NeverHolds(const Entry& entry, const Demand& demand) {
  const Range& share = demand.share;
  const bool needs_matches = !demand.PassesWithoutMatches();
  if (share.low > share.high) return "percent lies outside min_percent and max_percent";
  if (demand.value.low > demand.value.high) return "value lies outside min_value and max_value";
  if (share.low > 100) return "no share is above 100; was \"min_value\" or \"value\" meant?";
  if (share.high < 0) return "no share is below 0";
  if (PicksAllOfItsScope(entry) && !share.Has(100)) {
    return "it picks every sample, so its share is always 100";
  }
  if (demand.forbids_samples && needs_matches) {
    return "\"present\": false contradicts its other assertions";
  }
  if (entry.of && PicksNothing(*entry.of)) return "no sample can match its \"of\"";
  if (needs_matches && entry.of && AreDisjoint(entry.selector, *entry.of)) {
    return "no sample can match both the entry and its \"of\"";
  }
  if (needs_matches && PicksNothing(entry.selector)) return std::string(kPicksNothing);
  return std::nullopt;
}

struct Complaint {
  WarningKind kind;
  std::string text;
};

std::optional<Complaint> NeverFails(const Entry& entry, const Demand& demand) {
  if (entry.assertions.empty()) return std::nullopt;
  if (PicksNothing(entry.selector) || (entry.of && AreDisjoint(entry.selector, *entry.of)))
    return Complaint{"cannot_fail", "can never fail: " + std::string(kPicksNothing)};
  if (demand.can_fail_at_any_share) return std::nullopt;
  if (demand.share.Has(0) && demand.share.Has(100)) {
    // A stack that is expected must still be there.
    if (ExpectsStack(entry)) {
      return Complaint{
          "margin_reaches_zero",
          "allows every share, and so asks only that its stack is there; " + SuggestFloor(demand)};
    }
    return Complaint{
        "cannot_fail",
        R"(can never fail: every amount is allowed; write "present": true, or a bound )"
        "that rules something out"};
  }
  if (PicksAllOfItsScope(entry)) {
    return Complaint{"whole_share",
                     "picks every sample, so its share is always 100, and it asks only that there "
                     R"(are samples; assert a "value" or "min_value")"};
  }
  return std::nullopt;
}

// In JSON, "\b" is a backspace and "\f" a form feed. The regex that was meant has two backslashes.
std::optional<std::string> ControlCharacterIn(const Entry& entry) {
  std::string patterns;
  for (const Selector* selector : entry.Selectors()) patterns += Join(RegexesOf(*selector));
  const auto found =
      std::ranges::find_if(patterns, [](unsigned char c) { return std::iscntrl(c) != 0; });
  if (found == patterns.end()) return std::nullopt;
  return fmt::format(R"(has the control character \x{:02x} in a regex; in JSON, write \b as "\\b")",
                     static_cast<int>(*found));
}

// Wherever it stands, in a group or in one alternative: what follows the $ can never match.
std::optional<std::string> StrayAnchorIn(const Entry& entry) {
  static const Regex kStray(
      R"((?s)^(?:\\Q.*?\\E|\\[^Q]|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]|[^\\\[])*\$(?:\.\*\??)?(?:\w|\\[^bzE]|\[|\.)(?:[^*?{]|$))");
  for (const Selector* selector : entry.Selectors()) {
    for (const std::string& regex : RegexesOf(*selector)) {
      if (regex.find('$') < regex.size() - 1 && kStray.FoundIn(regex))
        return fmt::format(
            R"(has a $ before more text in /{}/, where it is an anchor; in JSON, write "\\$")",
            regex);
    }
  }
  return std::nullopt;
}

std::optional<Complaint> LintEntry(const Entry& entry) {
  const Demand demand = DemandOf(entry);
  if (const auto text = ControlCharacterIn(entry)) return Complaint{"control_character", *text};
  if (const auto text = StrayAnchorIn(entry)) return Complaint{"stray_anchor", *text};
  if (const auto why = NeverHolds(entry, demand))
    return Complaint{"cannot_hold", "can never pass: " + *why};
  if (auto complaint = NeverFails(entry, demand)) return complaint;
  if (const auto text = HoldsWhenAbsent(entry)) return Complaint{"margin_reaches_zero", *text};
  return std::nullopt;
}

// Greedy, from each entry in turn: it may miss a clash, but what it finds is real.
void LintShareTotal(const Block& block, std::vector<Warning>& findings) {
  constexpr size_t kMostEntries = 64;
  const auto floor_of = [](const Entry* entry) { return DemandOf(*entry).share.low; };
  std::vector<const Entry*> entries;
  Real total = 0;
  for (const Entry& entry : block.entries) {
    if (floor_of(&entry) <= 0 || floor_of(&entry) > 100) continue;
    entries.push_back(&entry);
    total += floor_of(&entry);
  }
  constexpr Real kAll = 100 + 1e-9;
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
    findings.push_back({"cannot_hold", seed->place,
                        fmt::format("{} can never pass together: they share no sample, yet need at "
                                    "least {}% in all; lower a percent, or use \"max_percent\"",
                                    Join(names, " and "), FormatNumber(needed))});
    return;
  }
}

bool Contradict(const Demand& a, const Demand& b) {
  return (a.forbids_samples && !b.PassesWithoutMatches()) || a.share.low > b.share.high ||
         a.value.low > b.value.high;
}

// Two entries for the same samples, whose ranges do not meet.
void LintContradictions(const Block& block, std::vector<Warning>& findings) {
  std::map<std::string, const Entry*> first_by_subject;
  for (const Entry& entry : block.entries) {
    const Entry& first = *first_by_subject.try_emplace(Describe(entry), &entry).first->second;
    if (&first != &entry && (Contradict(DemandOf(first), DemandOf(entry)) ||
                             Contradict(DemandOf(entry), DemandOf(first)))) {
      findings.push_back({"cannot_hold", entry.place,
                          fmt::format("{} can never pass together with line {}, which asks for "
                                      "another amount of the same samples",
                                      Title(entry), first.place.line)});
    }
  }
}

void LintSum(const SumNear& near, const Block& block, std::vector<Warning>& findings) {
  const Real sum = near.sum;
  Range entries = {0, 0};
  for (const Entry& entry : block.entries) {
    const Range range = DemandOf(entry).value;
    entries = {entries.low + std::max<Real>(range.low, std::min<Real>(range.high, 0)),
               entries.high + range.high};
  }
  const Range allowed = RangeAround(sum, near.margin);
  const Real slack = std::abs(sum) * 1e-9;
  if (sum > 0 && (entries.low > allowed.high + slack || entries.high < allowed.low - slack)) {
    findings.push_back(
        {"cannot_hold", near.place, "the sum can never pass together with its entries' values"});
  } else if (sum != 0 && near.margin >= 100) {
    findings.push_back({"margin_reaches_zero", near.place,
                        "the sum passes even when its stacks are nearly absent; use an "
                        "error-margin below 100, or \"min_value\" on the entries"});
  }
}

void LintFloor(const Place& place, std::string_view key, const Bounds& bounds,
               std::vector<Warning>& findings) {
  if (bounds.max || bounds.min > 0) return;
  findings.push_back(
      {"cannot_fail", place,
       fmt::format(R"({} rules out nothing from 0 up; raise "min", or add "max")", key)});
}

void LintBlock(const Block& block, std::vector<Warning>& findings) {
  for (const Entry& entry : block.entries) {
    if (const auto complaint = LintEntry(entry))
      findings.push_back({complaint->kind, entry.place, Title(entry) + " " + complaint->text});
  }
  for (const BlockAssertion& assertion : block.assertions) {
    Visit(
        assertion, [](const UnitIs&) {}, [](const MinSamples&) {}, [](const MaxGap&) {},
        [](const Claims&) {}, [](const WholeProfile&) {},
        [&](const PossibleStacks& calls) {
          if (calls.max_percent < 100) return;
          findings.push_back({"cannot_fail", calls.place,
                              "calls can never fail: max_impossible_percent allows every stack"});
        },
        [&](const PeriodBounds& period) {
          LintFloor(period.place, "period", period.amount, findings);
        },
        [&](const SampleRate& rate) {
          LintFloor(rate.place, "sample_rate", rate.per_second, findings);
        },
        [&](const SumNear& sum) { LintSum(sum, block, findings); });
  }
}

// A share that comes from the truth, and any other figure, is looked at when a run is judged.
void LintBands(const KnownBug& bug, const Block& block, std::vector<Warning>& findings) {
  for (const Entry& entry : block.entries) {
    const auto* near = FirstOf<ShareNear>(entry.assertions);
    if (near == nullptr || near->percent.from_truth) continue;
    const Range share = DemandOf(entry).share;
    const std::string why = WhyEveryValuePasses(bug.BandsOf(entry.id()), {share.low, share.high},
                                                near->percent.number, 100);
    if (!why.empty()) findings.push_back({"cannot_fail", entry.place, why});
  }
}

// Blocks that judge the same samples, each group as one block.
std::vector<Block> JoinLikeBlocks(const std::vector<Block>& blocks) {
  std::vector<Block> joined;
  for (const Block& block : blocks) {
    auto like = std::ranges::find_if(joined, [&](const Block& other) {
      return other.profile_type == block.profile_type && other.file_regex == block.file_regex &&
             other.merge_files == block.merge_files && other.infer_state == block.infer_state &&
             other.has_bare_names == block.has_bare_names;
    });
    if (like == joined.end()) {
      like = joined.insert(like, block);
      continue;
    }
    like->entries.insert(like->entries.end(), block.entries.begin(), block.entries.end());
  }
  return joined;
}

}  // namespace

bool ExpectsStack(const Entry& entry) {
  return entry.assertions.empty() || !ExactDemandOf(entry).PassesWithoutMatches();
}

std::optional<std::string> HoldsWhenAbsent(const Entry& entry) {
  const Demand demand = DemandOf(entry);
  if (entry.assertions.empty() || !demand.PassesWithoutMatches() || !ExpectsStack(entry))
    return std::nullopt;
  const Real margin = demand.near_share ? demand.near_share->margin
                                        : demand.near_value.value_or(ValueNear{}).margin;
  return fmt::format(
      "passes even when its stack is nearly absent, since a margin of {} reaches 0; {}",
      FormatNumber(margin), SuggestFloor(demand));
}

Entry WithShare(Entry entry, Real percent, Real margin) {
  for (EntryAssertion& assertion : entry.assertions) {
    if (auto* near = std::get_if<ShareNear>(&assertion)) *near = {{.number = percent}, margin};
  }
  return entry;
}

std::vector<Warning> Lint(const Expectation& expectation) {
  std::vector<Warning> findings = expectation.warnings;
  if (expectation.blocks.empty() && expectation.assertions.empty()) {
    findings.push_back(
        {"nothing_asserted",
         {1, "stacks"},
         R"(the file asserts nothing but the exit code; if there must be no profile, write "no_profiles": true)"});
  }
  for (const RunAssertion& assertion : expectation.assertions) {
    Visit(
        assertion, [](const NoProfiles&) {}, [](const ValidProfiles&) {}, [](const Unchanged&) {},
        [&](const Fact& fact) { LintFloor(fact.place, Describe(fact), fact.bounds, findings); });
  }
  for (const Block& block : expectation.blocks) {
    LintBlock(block, findings);
    for (const KnownBug& bug : expectation.known_bugs) LintBands(bug, block, findings);
  }
  for (const Block& block : JoinLikeBlocks(expectation.blocks)) {
    LintShareTotal(block, findings);
    LintContradictions(block, findings);
  }
  std::ranges::stable_sort(findings, {}, [](const Warning& w) { return w.place.line; });
  return findings;
}

}  // namespace stackproof
