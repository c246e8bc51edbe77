// Which stacks a regex is found in. One pass over the distinct lists of names serves all regexes.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

// The memory of the one pass. Regexes that need more are searched for one by one.
inline constexpr int64_t kRegexSetBytes = int64_t{32} << 20;

using StacksByRegex = std::map<std::string, std::vector<StackId>>;

// Fills in the stacks of each regex, in ascending order. The empty regex has them all.
void SearchStacks(const Profile& profile, StacksByRegex& by_regex);

// SearchStacks for a caller with many profiles of the same stacks. Threads may share one.
class SearchCache {
 public:
  void Search(const Profile& profile, StacksByRegex& by_regex);

 private:
  // All that a search reads of a profile.
  struct Stacks {
    std::vector<std::string> names;  // By frame.
    std::vector<size_t> ends;        // Of each stack in `frames`.
    std::vector<FrameId> frames;

    bool operator<(const Stacks& other) const {
      return std::tie(names, ends, frames) < std::tie(other.names, other.ends, other.frames);
    }
  };

  std::mutex mutex_;
  std::map<Stacks, StacksByRegex> by_stacks_;
};

}  // namespace stackproof
