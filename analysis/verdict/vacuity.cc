#include "analysis/verdict/vacuity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "analysis/expectation/demand.h"
#include "analysis/expectation/overlap.h"
#include "analysis/profile/labels.h"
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

bool HasNames(const Series& series) {
  const Profile& profile = series.profile();
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    if (!series.SamplesOf(StackId{i}).empty() && !profile.NamedFrames(StackId{i}).empty())
      return true;
  }
  return false;
}

std::string DoubtAbout(const LabelCondition& label, const Entry& entry, const Series& series) {
  // "No sample has this label" is a fair thing to assert. "This stack lacks it" means that others
  // have it.
  const bool denies_label = label.present && MatchesEveryStack(entry.selector.regex) &&
                            ExactDemandOf(entry).AssertsAbsence();
  if (label.present == false || denies_label) return "";
  const std::set<std::string> real = ValuesOf(series, label.key);
  if (real.empty())
    return fmt::format("holds only because no sample has the label \"{}\"", label.key);
  const auto near = [&](const std::string& typed, const std::string& value) {
    return fmt::format(R"(matches nothing: no sample's {} is "{}"; did you mean "{}"?)", label.key,
                       typed, value);
  };
  for (const std::string& typed : label.values) {
    if (real.contains(typed)) continue;
    for (const std::string& value : real) {
      if (IsOneSlipFrom(typed, value)) return near(typed, value);
    }
  }
  if (label.values_regex.empty()) return "";
  const Regex typed(label.values_regex);
  if (std::ranges::any_of(real, [&](const std::string& value) { return typed.FoundIn(value); }))
    return "";
  const Regex any_case("(?i)" + label.values_regex);
  const std::string literal = ExactTextOf(label.values_regex).value_or(label.values_regex);
  const std::string start = RequiredPrefix(label.values_regex);
  for (const std::string& value : real) {
    if (any_case.FoundIn(value) || IsOneSlipFrom(literal, value) ||
        (!value.starts_with(start) && IsOneSlipFrom(start, value.substr(0, start.size()))))
      return near(label.values_regex, value);
  }
  return "";
}

}  // namespace

std::vector<std::string> DoubtsAbout(const Entry& entry, const Measurement& measured,
                                     const Series& series) {
  std::vector<std::string> doubts;
  if (const Real seconds = entry.window ? series.UncoveredSeconds(*entry.window) : 0; seconds > 0) {
    doubts.push_back(
        fmt::format("has a window that the samples do not cover: for {} s of it, nothing shows "
                    "that the sampler ran",
                    FormatFixed(seconds, 2)));
  } else if (entry.window && measured.scope_samples == 0) {
    doubts.emplace_back("has a window without any sample, so nothing shows that the sampler ran");
  }
  for (const EntryAssertion& assertion : entry.assertions) {
    const auto* distinct = std::get_if<DistinctCount>(&assertion);
    if (distinct == nullptr || measured.distinct_values.at(distinct->label) > 0 ||
        distinct->count.max == 0)
      continue;
    doubts.push_back(
        fmt::format("holds only because no matching sample has the label \"{}\"; add \"min\": 1",
                    distinct->label));
  }
  const bool takes_share = FirstOf<ShareNear>(entry.assertions) != nullptr ||
                           FirstOf<ShareBounds>(entry.assertions) != nullptr;
  if (takes_share && series.has_negative_values()) {
    doubts.emplace_back("is a share among negative values, which is no part of a whole");
  }
  if (measured.matched_samples > 0 || series.size() == 0) return doubts;
  if (!MatchesEveryStack(entry.selector.regex) && !HasNames(series)) {
    doubts.emplace_back("holds only because no sample has a frame with a name");
  }
  for (const LabelCondition& label : entry.selector.labels) {
    if (std::string doubt = DoubtAbout(label, entry, series); !doubt.empty())
      doubts.push_back(std::move(doubt));
  }
  for (const FrameCondition& frame : entry.selector.frames) {
    if (const std::string lack = LackOfNamedFrames(series.profile(), frame); !lack.empty())
      doubts.push_back(
          fmt::format("holds only because no frame named /{}/ has a {}", frame.name, lack));
  }
  return doubts;
}

}  // namespace stackproof
