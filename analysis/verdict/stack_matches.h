#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

// The memory of the one pass. Regexes that need more are searched for one by one.
inline constexpr int64_t kRegexSetBytes = int64_t{32} << 20;

// Which stacks each selector of some blocks picks, whatever its labels. One pass over the distinct
// lists of names serves all their regexes. `profile` must outlive it.
class StackMatches {
 public:
  StackMatches(const Profile& profile, std::span<const Block* const> blocks, Truth truth = {});

  // In ascending order. The regex must be empty or one of the blocks'. Conditions on frames that
  // the profile cannot answer are an InputError.
  const std::vector<StackId>& operator[](const Selector& selector) const;

 private:
  const Profile& profile_;
  Truth truth_;
  std::map<std::string, std::vector<StackId>> by_regex_;
  mutable std::map<std::tuple<std::string, std::vector<FrameCondition>, Bounds>,
                   std::vector<StackId>>
      narrowed_;
};

}  // namespace stackproof
