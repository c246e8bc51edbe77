#include "analysis/verdict/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "analysis/profile/labels.h"
#include "analysis/support/text.h"
#include "analysis/verdict/label_filter.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

constexpr size_t kClosestShown = 5;

// The samples in scope that share a stack and the labels that the entry asks about.
struct Group {
  Sum value = 0;
  bool regex_matches = false;
  bool frames_match = false;
  bool labels_match = false;
  int likeness = 0;
  bool matches() const { return frames_match && labels_match; }
};

using Groups = std::map<std::pair<std::string, std::string>, Group>;  // By stack and labels.

std::vector<std::string> WordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  for (size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    if (std::isalnum(c) != 0 || c == '_' || c >= 0x80) {
      words.back() += text[i];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
    if (c == '\\') ++i;
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// How many of the regex's words the stack has, or nearly has.
int Likeness(const std::vector<std::string>& regex_words, const std::string& stack) {
  const std::vector<std::string> owned = WordsOf(stack);
  const std::vector<std::string_view> words(owned.begin(), owned.end());
  int score = 0;
  for (const std::string& word : regex_words) {
    if (std::ranges::find(words, word) != words.end()) {
      score += 2;
    } else if (word.size() > 3 && stack.find(word.substr(0, 4)) != std::string::npos) {
      score += NearestWord(word, words) ? 1 : 0;
    }
  }
  return score;
}

std::string AskedLabels(const Profile& profile, const Entry& entry, LabelSetId labels) {
  std::vector<std::string> parts;
  for (const LabelCondition& condition : entry.selector.labels) {
    if (condition.key == kTimestampKey) continue;
    std::vector<std::string> values;
    for (const Label& label : LabelsFor(profile, labels, condition.key)) {
      values.push_back(profile.Text(label.value));
    }
    parts.push_back(values.empty() ? "no " + condition.key
                                   : condition.key + "=" + Join(values, ","));
  }
  return Join(parts);
}

Groups GroupScope(const Series& series, const StackMatches& matches, const Entry& entry) {
  const Profile& profile = series.profile();
  LabelFilter filter(profile, entry.selector.labels);
  std::map<std::tuple<StackId, LabelSetId, bool>, Sum> by_id;
  ForEachInScope(series, matches, entry, [&](StackId stack, const Series::Sample& sample) {
    by_id[{stack, sample.labels, filter.Accepts(sample.labels, sample.timestamp)}] += sample.value;
  });
  const bool shows_frames = entry.selector.looks_at_frames();
  const std::vector<StackId>& by_regex = matches[{.regex = entry.selector.regex}];
  const std::vector<StackId>& by_frames = matches[entry.selector];
  Groups groups;
  for (const auto& [key, value] : by_id) {
    const auto [stack, labels, labels_match] = key;
    Group& group = groups[{shows_frames ? profile.FoldedWithLines(stack) : profile.Folded(stack),
                           AskedLabels(profile, entry, labels)}];
    group.value += value;
    group.regex_matches = std::ranges::binary_search(by_regex, stack);
    group.frames_match |= std::ranges::binary_search(by_frames, stack);
    group.labels_match |= labels_match;
  }
  return groups;
}

std::string LabelKeysOf(const Profile& profile) {
  std::set<std::string> keys;
  for (uint32_t i = 0; i < profile.label_sets.size(); ++i) {
    for (const Label& label : profile.label_sets[LabelSetId{i}])
      keys.insert(profile.Text(label.key));
  }
  return keys.empty() ? "none" : Join(std::vector(keys.begin(), keys.end()));
}

std::string WhatMissed(const Groups& groups, Sum scope, const Series& series,
                       const StackMatches& matches, const Entry& entry) {
  Sum by_regex = 0;
  Sum by_both = 0;
  bool regex_hit = false;
  bool both_hit = false;
  for (const auto& [key, group] : groups) {
    if (group.regex_matches) by_regex += group.value;
    if (group.matches()) by_both += group.value;
    regex_hit |= group.regex_matches;
    both_hit |= group.matches();
  }
  const auto share = [&](Sum part) {
    return FormatNumber(scope == 0 ? 0 : PercentOf(part, scope));
  };
  if (!regex_hit) {
    // The empty stack is always interned, whether or not a sample has it.
    const bool is_elsewhere = std::ranges::any_of(matches[{.regex = entry.selector.regex}],
                                                  [](StackId id) { return id != StackId{}; });
    return is_elsewhere
               ? "the regex missed: it matches stacks, but none with a value of this type here"
               : "the regex missed: it matches no stack";
  }
  if (entry.selector.looks_at_frames()) {
    return fmt::format("the regex matches {}%, and the other conditions narrow that to {}%",
                       share(by_regex), share(by_both));
  }
  if (!both_hit) {
    return fmt::format(
        "the labels missed: the regex matches {}%, none of it with these labels "
        "(label keys in the profile: {})",
        share(by_regex), LabelKeysOf(series.profile()));
  }
  if (by_regex != by_both) {
    return fmt::format("the regex matches {}%, and the labels narrow that to {}%", share(by_regex),
                       share(by_both));
  }
  return entry.selector.labels.empty()
             ? "the regex matches; it is the amount that is off"
             : "the regex and the labels match; it is the amount that is off";
}

// Matches first, but with room left for what got the samples instead.
std::vector<NearStack> Closest(Groups& groups, Sum scope, const Entry& entry) {
  const std::vector<std::string> words = WordsOf(entry.selector.regex);
  const bool any_match =
      std::ranges::any_of(groups, [](const auto& g) { return g.second.matches(); });
  std::vector<const Groups::value_type*> ranked;
  for (auto& item : groups) {
    if (!any_match) item.second.likeness = Likeness(words, item.first.first);
    ranked.push_back(&item);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const Groups::value_type* item) {
    const Group& group = item->second;
    return std::tuple(group.matches(), group.regex_matches, group.likeness, group.value);
  });
  const bool has_others = !ranked.empty() && !ranked.back()->second.matches();
  std::vector<NearStack> closest;
  for (const auto* item : ranked) {
    if (closest.size() == kClosestShown) break;
    if (has_others && item->second.matches() && closest.size() >= kClosestShown - 2) continue;
    closest.push_back({.stack = item->first.first,
                       .labels = item->first.second,
                       .percent = scope == 0 ? 0 : PercentOf(item->second.value, scope),
                       .matches = item->second.matches()});
  }
  return closest;
}

}  // namespace

void Diagnose(const Series& series, const StackMatches& matches, const Entry& entry,
              AssertionResult& check) {
  Groups groups = GroupScope(series, matches, entry);
  Sum scope = 0;
  for (const auto& item : groups) scope += item.second.value;
  if (entry.selector != Selector{}) {
    check.notes.push_back(WhatMissed(groups, scope, series, matches, entry));
  }
  check.closest = Closest(groups, scope, entry);
}

std::optional<std::string> TickHint(const Series& series, std::optional<Real> wall_seconds,
                                    std::optional<Real> true_cpu_seconds) {
  const auto events = static_cast<Real>(series.SamplingEvents());
  if (events <= 0 || series.total() <= 0) return std::nullopt;
  const Unit unit = ParseUnit(series.choice().unit).value_or(Unit{Dimension::kTime, 1});
  const Real asked_hz = events / ToSeconds(series.total() * unit.factor);
  for (const auto& [seconds, clock] :
       {std::pair(true_cpu_seconds, "true CPU time"), std::pair(wall_seconds, "wall time")}) {
    if (!seconds || *seconds <= 0) continue;
    const Real rate = events / *seconds;
    for (const int tick : {100, 250, 300, 1000}) {
      // A profiler that asks for no more than the tick loses nothing to it.
      if (std::abs(rate - tick) > 0.05 * tick || asked_hz < 1.05 * tick) continue;
      return fmt::format(
          "lost timer signals? There are {} samples per second of {}, which is a common kernel "
          "tick rate (CONFIG_HZ={}), and each is valued as if taken at {} Hz. CPU timers fire "
          "at most once per tick",
          FormatFixed(rate, 0), clock, tick, FormatFixed(asked_hz, 0));
    }
  }
  return std::nullopt;
}

}  // namespace stackproof
