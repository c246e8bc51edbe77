#include "analysis/verdict/stack_matches.h"

#include "analysis/verdict/frame_filter.h"

namespace stackproof {

StackMatches::StackMatches(const Profile& profile, std::span<const Block* const> blocks,
                           const Truth& truth, SearchCache* cache)
    : profile_(profile), truth_(truth), by_regex_{{"", {}}} {
  for (const Block* block : blocks) {
    for (const Entry& entry : block->entries) {
      for (const Selector* selector : entry.Selectors()) by_regex_[selector->regex];
    }
  }
  if (cache != nullptr) {
    cache->Search(profile, by_regex_);
  } else {
    SearchStacks(profile, by_regex_);
  }
}

const std::vector<StackId>& StackMatches::operator[](const Selector& selector) const {
  const std::vector<StackId>& by_text = by_regex_.at(selector.regex);
  if (!selector.looks_at_frames()) return by_text;
  const auto key = std::tuple(selector.regex, selector.frames, selector.depth);
  if (!narrowed_.contains(key))
    narrowed_[key] = NarrowByFrames(profile_, selector, truth_, by_text);
  return narrowed_.at(key);
}

}  // namespace stackproof
