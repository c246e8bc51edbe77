#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"
#include "analysis/verdict/stack_search.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

// Which stacks each selector of some blocks picks, whatever its labels. `profile` and `truth` must
// outlive it.
class StackMatches {
 public:
  StackMatches(const Profile& profile, std::span<const Block* const> blocks,
               const Truth& truth = Truth::None(), SearchCache* cache = nullptr);

  // In ascending order. The regex must be empty or one of the blocks'. Conditions on frames that
  // the profile cannot answer are an InputError.
  const std::vector<StackId>& operator[](const Selector& selector) const;

 private:
  const Profile& profile_;
  const Truth& truth_;
  StacksByRegex by_regex_;
  mutable std::map<std::tuple<std::string, std::vector<FrameCondition>, Bounds>,
                   std::vector<StackId>>
      narrowed_;
};

}  // namespace stackproof
