#include "analysis/verdict/vacuity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "analysis/expectation/demand.h"
#include "analysis/expectation/lint.h"
#include "analysis/expectation/overlap.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/symbol_share.h"
#include "analysis/support/text.h"
#include "analysis/verdict/frame_filter.h"
#include "analysis/verdict/label_filter.h"

namespace stackproof {
namespace {

std::set<std::string> ValuesOf(const Series& series, const std::string& key) {
  const Profile& profile = series.profile();
  std::set<LabelSetId> label_sets;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    for (const Series::Sample& sample : series.SamplesOf(StackId{i})) {
      if (key == kTimestampKey && sample.timestamp != kNoTimestamp)
        return {std::to_string(sample.timestamp)};
      label_sets.insert(sample.labels);
    }
  }
  std::set<std::string> values;
  for (const LabelSetId labels : label_sets) {
    for (const Label& label : LabelsFor(profile, labels, key)) {
      if (!IsNullId(profile.Text(label.key), profile.Text(label.value)))
        values.insert(profile.Text(label.value));
    }
  }
  return values;
}

bool HasSeveralValues(const Profile& profile, const std::string& key) {
  for (uint32_t i = 0; i < profile.label_sets.size(); ++i) {
    if (std::ranges::distance(LabelsFor(profile, LabelSetId{i}, key)) > 1) return true;
  }
  return false;
}

std::string Only(std::string_view text, int (*is_kept)(int)) {
  std::string kept = ToLower(text);
  std::erase_if(kept, [&](unsigned char c) { return c < 0x80 && is_kept(c) == 0; });
  return kept;
}

// Case, spacing, or one letter. "worker-1" and "worker-2" are siblings rather than slips, and so
// are "pool a" and "pool b".
bool IsOneSlipFrom(const std::string& typed, const std::string& real) {
  const std::string a = Only(typed, std::isalnum);
  const std::string b = Only(real, std::isalnum);
  if (a == b) return !a.empty();
  constexpr size_t kShortest = 4;
  constexpr size_t kLongest = 200;
  if (std::min(a.size(), b.size()) < kShortest - 1 || std::max(a.size(), b.size()) < kShortest ||
      std::max(a.size(), b.size()) > kLongest || Only(a, std::isdigit) != Only(b, std::isdigit)) {
    return false;
  }
  const auto at = static_cast<size_t>(std::ranges::mismatch(typed, real).in1 - typed.begin());
  const auto is_letter = [&](size_t i) {
    return i < typed.size() && std::isalpha(static_cast<unsigned char>(typed[i])) != 0;
  };
  if (typed.size() == real.size() && !is_letter(at - 1) && !is_letter(at + 1)) return false;
  const size_t distance = EditDistance(a, b);
  return distance == 1 || (distance == 2 && std::ranges::is_permutation(a, b));
}

bool LooksForAName(const Selector& selector) {
  return (!MatchesEveryStack(selector.regex) && selector.regex != "^$") ||
         std::ranges::any_of(selector.frames,
                             [](const FrameCondition& frame) { return !frame.name.empty(); });
}

std::optional<Warning> DoubtAbout(const LabelCondition& label, const Entry& entry,
                                  const Series& series, bool entry_holds) {
  // "No sample has this label" is a fair thing to assert. "This stack lacks it" means that others
  // have it.
  const bool denies_label = label.present && MatchesEveryStack(entry.selector.regex) &&
                            (!entry_holds || ExactDemandOf(entry).AssertsAbsence());
  if (label.present == false || denies_label) return std::nullopt;
  const std::set<std::string> real = ValuesOf(series, label.key);
  if (real.empty())
    return Warning{"missing_label", {}, fmt::format("no sample has the label \"{}\"", label.key)};
  if (label.values.size() > 1 && !HasSeveralValues(series.profile(), label.key)) {
    return Warning{
        "misspelt_value",
        {},
        fmt::format(
            R"(no sample has several values of "{}"; "values" is a sample's whole list, and "values_regex" a choice)",
            label.key)};
  }
  const auto near = [&](const std::string& typed, const std::string& value) {
    return Warning{
        "misspelt_value",
        {},
        fmt::format(R"(no sample's {} is "{}"; did you mean "{}"?)", label.key, typed, value)};
  };
  for (const std::string& typed : label.values) {
    if (real.contains(typed)) continue;
    for (const std::string& value : real) {
      if (IsOneSlipFrom(typed, value)) return near(typed, value);
    }
  }
  if (label.values_regex.empty()) return std::nullopt;
  const Regex typed(label.values_regex);
  if (std::ranges::any_of(real, [&](const std::string& value) { return typed.FoundIn(value); }))
    return std::nullopt;
  const Regex any_case("(?i)" + label.values_regex);
  const std::string literal = ExactTextOf(label.values_regex).value_or(label.values_regex);
  const std::string start = RequiredPrefix(label.values_regex);
  for (const std::string& value : real) {
    if (any_case.FoundIn(value) || IsOneSlipFrom(literal, value) ||
        (!value.starts_with(start) && IsOneSlipFrom(start, value.substr(0, start.size()))))
      return near(label.values_regex, value);
  }
  return std::nullopt;
}

std::optional<Warning> DoubtAboutWindow(const Window& window, const Measurement& measured,
                                        const Series& series) {
  if (const Real seconds = series.UncoveredSeconds(window); seconds > 0) {
    return Warning{"uncovered_window",
                   {},
                   fmt::format("the samples do not cover the entry's window: for {} s of it, "
                               "nothing shows that the sampler ran",
                               FormatFixed(seconds, 2))};
  }
  if (measured.scope_samples > 0) return std::nullopt;
  return Warning{"uncovered_window",
                 {},
                 "the entry's window has no sample, so nothing shows that the sampler ran"};
}

std::optional<Warning> DoubtAboutAbsence(const Entry& entry, const Series& series,
                                         bool entry_holds) {
  for (const LabelCondition& label : entry.selector.labels) {
    if (auto doubt = DoubtAbout(label, entry, series, entry_holds)) return doubt;
  }
  for (const FrameCondition& frame : entry.selector.frames) {
    if (const std::string lack = LackOfNamedFrames(series.profile(), frame); !lack.empty()) {
      return Warning{
          "missing_detail", {}, fmt::format("no frame named /{}/ has a {}", frame.name, lack)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Warning> DoubtAbout(const Entry& entry, const Measurement& measured,
                                  const Series& series, bool entry_holds, bool lacks_symbols) {
  if (series.size() == 0) {
    return Warning{
        "dead_sampler",
        {},
        fmt::format("every sample is zero in {}, as it would be if its sampler were dead",
                    series.profile().Type(series.choice().type).name)};
  }
  if (auto doubt = entry.window ? DoubtAboutWindow(*entry.window, measured, series) : std::nullopt)
    return doubt;
  for (const EntryAssertion& assertion : entry.assertions) {
    const auto* distinct = std::get_if<DistinctCount>(&assertion);
    if (distinct == nullptr || measured.distinct_values.at(distinct->label) > 0 ||
        distinct->count.max == 0)
      continue;
    return Warning{"missing_label",
                   {},
                   fmt::format("no matching sample has the label \"{}\"", distinct->label)};
  }
  const bool takes_share = FirstOf<ShareNear>(entry.assertions) != nullptr ||
                           FirstOf<ShareBounds>(entry.assertions) != nullptr;
  if (takes_share && series.has_negative_values())
    return Warning{
        "negative_share", {}, "some values are negative, so a share of their total has no meaning"};
  const bool is_absence_or_ceiling = measured.matched_samples == 0 || !ExpectsStack(entry);
  if (is_absence_or_ceiling && lacks_symbols && LooksForAName(entry.selector)) {
    return Warning{"no_symbols",
                   {},
                   fmt::format("{}% of the frames have no symbol, and any of them could be the one",
                               FormatFixed(series.PercentWithoutSymbol(), 0))};
  }
  if (measured.matched_samples > 0) return std::nullopt;
  return DoubtAboutAbsence(entry, series, entry_holds);
}

std::optional<Warning> DoubtAboutItsEnd(const Series& series) {
  const auto extent =
      series.is_of_a_timer() ? ExtentOf(series.profile(), series.choice().type) : std::nullopt;
  if (!extent || extent->last_sample == extent->first_sample) return std::nullopt;
  const Sum silence = extent->end - extent->last_sample;
  const Sum spacing =
      (extent->last_sample - extent->first_sample) / static_cast<Sum>(extent->samples);
  if (silence * 2 <= extent->end - extent->start || silence <= 20 * spacing) return std::nullopt;
  return Warning{
      "dead_sampler",
      {},
      fmt::format("the last {} s of the profile have no sample, as if its sampler had died; if the "
                  "program was idle, give a window, or compare the total with a truth file",
                  FormatFixed(ToSeconds(silence), 2))};
}

bool LacksSymbols(const Block& block, const Series& series, const StackMatches& matches) {
  if (series.PercentWithoutSymbol() < kMostPercentWithoutSymbol) return false;
  std::set<StackId> found;
  for (const Entry& entry : block.entries) {
    for (const Selector* selector : entry.Selectors()) {
      const bool is_expected = selector != &entry.selector || ExpectsStack(entry);
      if (!is_expected || MatchesEveryStack(selector->regex)) continue;
      const std::vector<StackId>& stacks = matches[Selector{.regex = selector->regex}];
      found.insert(stacks.begin(), stacks.end());
    }
  }
  const Profile& profile = series.profile();
  const auto has_symbol = [&](FrameId frame) {
    return profile.At(frame).naming == Naming::kSymbol;
  };
  Sum weight = 0;
  for (const StackId stack : found) {
    if (std::ranges::none_of(profile.stacks[stack], has_symbol)) continue;
    for (const Series::Sample& sample : series.SamplesOf(stack)) weight += sample.value;
  }
  return weight * 2 <= series.total();
}

void Apply(const Warning& doubt, AssertionResult& check) {
  // No sample that is missing could undo a floor on an amount.
  const bool is_floor =
      check.quantity != Quantity::kShare && check.allowed.min > 0 && !check.allowed.max;
  if (check.holds() && is_floor) return;
  if (check.outcome != Outcome::kFails) return check.Doubt(doubt.kind, doubt.message);
  check.doubt = doubt.kind;
  check.notes.push_back(fmt::format("{} [{}]", doubt.message, doubt.kind.name()));
}

}  // namespace stackproof
