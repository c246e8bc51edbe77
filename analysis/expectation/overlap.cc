#include "analysis/expectation/overlap.h"

#include <algorithm>

#include "analysis/profile/labels.h"
#include "analysis/support/regex.h"

namespace stackproof {
namespace {

bool Contradict(const LabelCondition& a, const LabelCondition& b) {
  if (a.key != b.key) return false;
  if (a.present.value_or(true) != b.present.value_or(true)) return true;
  // Two spellings of an id may be one number.
  const bool is_id = !IdSpellings(CanonicalKey(a.key), "1", LabelForm::kNumber).empty();
  if (a.values.empty() || is_id) return false;
  if (!b.values.empty()) return !std::ranges::is_permutation(a.values, b.values);
  if (b.values_regex.empty()) return false;
  const Regex regex(b.values_regex);
  return !std::ranges::all_of(a.values, [&](const auto& value) { return regex.FoundIn(value); });
}

bool LabelsContradict(const Selector& a, const Selector& b) {
  return std::ranges::any_of(a.labels, [&](const LabelCondition& first) {
    return std::ranges::any_of(b.labels, [&](const LabelCondition& second) {
      return Contradict(first, second) || Contradict(second, first);
    });
  });
}

bool RegexesContradict(const std::string& a, const std::string& b) {
  if (const auto text = ExactTextOf(a)) return !Regex(b).FoundIn(*text);
  if (const auto text = ExactTextOf(b)) return !Regex(a).FoundIn(*text);
  const std::string start_a = RequiredPrefix(a);
  const std::string start_b = RequiredPrefix(b);
  const std::string end_a = RequiredSuffix(a);
  const std::string end_b = RequiredSuffix(b);
  return (!start_a.starts_with(start_b) && !start_b.starts_with(start_a)) ||
         (!end_a.ends_with(end_b) && !end_b.ends_with(end_a));
}

}  // namespace

bool MatchesEveryStack(const std::string& pattern) {
  static const Regex kAnything(R"(\^?(\.\*|\(\.\*\))+\$?|\^?|\$)");
  return kAnything.MatchesAllOf(pattern);
}

bool AreDisjoint(const Selector& a, const Selector& b) {
  const auto is_deeper = [](const Bounds& x, const Bounds& y) {
    return x.min && y.max && *x.min > *y.max;
  };
  return is_deeper(a.depth, b.depth) || is_deeper(b.depth, a.depth) || LabelsContradict(a, b) ||
         RegexesContradict(a.regex, b.regex);
}

bool PicksNothing(const Selector& selector) {
  return LabelsContradict(selector, selector) || HasAnchorInside(selector.regex);
}

bool PicksAllOfItsScope(const Entry& entry) {
  const Selector scope = entry.of.value_or(Selector{});
  const Selector& own = entry.selector;
  const auto is_among = [](const auto& conditions, const auto& others) {
    return std::ranges::all_of(
        conditions, [&](const auto& one) { return std::ranges::count(others, one) > 0; });
  };
  const bool takes_any_depth = own.depth.min.value_or(0) == 0 && !own.depth.max;
  return (MatchesEveryStack(own.regex) || own.regex == scope.regex) &&
         is_among(own.labels, scope.labels) && is_among(own.frames, scope.frames) &&
         (takes_any_depth || own.depth == scope.depth);
}

bool PicksWholeProfile(const Entry& entry) {
  return !entry.of && !entry.window && PicksAllOfItsScope(entry);
}

}  // namespace stackproof
