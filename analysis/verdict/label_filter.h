#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"
#include "analysis/support/regex.h"

namespace stackproof {

// The labels that answer to `key`: those that the file spells so, else those of its canonical form.
std::vector<Label> LabelsFor(const Profile& profile, LabelSetId labels, std::string_view key);

// Tests samples against label conditions, once for each distinct label set.
class LabelFilter {
 public:
  LabelFilter(const Profile& profile, const std::vector<LabelCondition>& conditions);

  bool Accepts(LabelSetId labels, int64_t timestamp);

 private:
  struct Test {
    LabelCondition condition;
    std::optional<Regex> regex;

    // Each value comes with its other spellings, if it is an id.
    bool Accepts(const std::vector<std::vector<std::string>>& values) const;
    // An id of zeros counts as no label, unless the condition is about just that value.
    bool AsksFor(const std::string& null_id) const;
  };

  bool Passes(const Test& test, LabelSetId labels, int64_t timestamp) const;

  const Profile& profile_;
  std::vector<Test> tests_;
  std::vector<Test> timestamp_tests_;
  std::vector<std::optional<bool>> known_;  // By label set.
};

}  // namespace stackproof
