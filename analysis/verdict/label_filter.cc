#include "analysis/verdict/label_filter.h"

#include <algorithm>

#include "analysis/profile/labels.h"

namespace stackproof {

std::vector<Label> LabelsFor(const Profile& profile, LabelSetId labels, std::string_view key) {
  const std::string_view canonical = CanonicalKey(key);
  std::vector<Label> spelled;
  std::vector<Label> all;
  for (const Label& label : profile.label_sets[labels]) {
    if (profile.Text(label.key) != canonical) continue;
    if (profile.Text(label.key_as_spelled) == key) spelled.push_back(label);
    // One value under two spellings is one value; twice under one spelling, it is two.
    const bool is_restated = std::ranges::any_of(all, [&](const Label& earlier) {
      return earlier.value == label.value && earlier.key_as_spelled != label.key_as_spelled;
    });
    if (!is_restated) all.push_back(label);
  }
  return key != canonical && !spelled.empty() ? spelled : all;
}

LabelFilter::LabelFilter(const Profile& profile, const std::vector<LabelCondition>& conditions)
    : profile_(profile) {
  for (const LabelCondition& condition : conditions) {
    Test test = {.condition = condition};
    if (!condition.values_regex.empty()) test.regex.emplace(condition.values_regex);
    (condition.key == kTimestampKey ? timestamp_tests_ : tests_).push_back(std::move(test));
  }
}

bool LabelFilter::Test::Accepts(const std::vector<std::vector<std::string>>& values) const {
  if (condition.present) return *condition.present != values.empty();
  if (values.empty()) return false;
  if (regex) {
    // A spelling that is not the file's must match whole, or digits would match by accident.
    return std::ranges::all_of(values, [&](const std::vector<std::string>& spellings) {
      return regex->FoundIn(spellings.front()) ||
             std::any_of(spellings.begin() + 1, spellings.end(),
                         [&](const std::string& other) { return regex->MatchesAllOf(other); });
    });
  }
  std::vector<std::string> wanted = condition.values;
  for (const std::vector<std::string>& spellings : values) {
    const auto found = std::ranges::find_first_of(wanted, spellings);
    if (found == wanted.end()) return false;
    wanted.erase(found);
  }
  return wanted.empty();
}

// A regex that would take a real id as well does not mean this one.
bool LabelFilter::Test::AsksFor(const std::string& null_id) const {
  if (!regex) return !condition.present;
  const std::string real_id = null_id.empty() ? "1" : "1" + null_id.substr(1);
  return regex->FoundIn(null_id) && !regex->FoundIn(real_id);
}

bool LabelFilter::Passes(const Test& test, LabelSetId labels, int64_t timestamp) const {
  std::vector<std::vector<std::string>> values;
  if (timestamp != kNoTimestamp) values.push_back({std::to_string(timestamp)});
  for (const Label& label : LabelsFor(profile_, labels, test.condition.key)) {
    const std::string& text = profile_.Text(label.value);
    if (IsNullId(profile_.Text(label.key), text) && !test.AsksFor(text)) continue;
    values.push_back(IdSpellings(profile_.Text(label.key), text, label.form));
    values.back().insert(values.back().begin(), text);
  }
  return test.Accepts(values);
}

bool LabelFilter::Accepts(LabelSetId labels, int64_t timestamp) {
  if (!tests_.empty()) {
    if (known_.size() <= Index(labels)) known_.resize(Index(labels) + 1);
    std::optional<bool>& known = known_[Index(labels)];
    if (!known) {
      known = std::ranges::all_of(
          tests_, [&](const Test& test) { return Passes(test, labels, kNoTimestamp); });
    }
    if (!*known) return false;
  }
  return std::ranges::all_of(timestamp_tests_,
                             [&](const Test& test) { return Passes(test, labels, timestamp); });
}

}  // namespace stackproof
