#include "analysis/profile/name_lists.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <unordered_set>

namespace stackproof {
namespace {

bool NamesTellFramesApart(const Profile& profile) {
  std::unordered_set<StringId> names;
  for (uint32_t i = 0; i < profile.frames.size(); ++i) {
    if (!profile.IsNamed(FrameId{i}) || !names.insert(profile.FunctionOf(FrameId{i}).name).second)
      return false;
  }
  return true;
}

void NamesOf(const Profile& profile, StackId stack, std::vector<StringId>& names) {
  names.clear();
  for (const FrameId frame : profile.stacks[stack]) {
    if (profile.IsNamed(frame)) names.push_back(profile.FunctionOf(frame).name);
  }
}

}  // namespace

std::vector<StackId> FirstWithSameNames(const Profile& profile) {
  std::vector<StackId> firsts(profile.stacks.size());
  for (uint32_t i = 0; i < firsts.size(); ++i) firsts[i] = StackId{i};
  if (NamesTellFramesApart(profile)) return firsts;

  std::unordered_multimap<size_t, StackId> by_hash(firsts.size());
  std::vector<StringId> names;
  std::vector<StringId> others;
  for (StackId& stack : firsts) {
    NamesOf(profile, stack, names);
    const size_t hash = boost::hash_range(names.begin(), names.end());
    const auto [begin, end] = by_hash.equal_range(hash);
    const auto same = std::find_if(begin, end, [&](const auto& known) {
      NamesOf(profile, known.second, others);
      return names == others;
    });
    if (same == end) {
      by_hash.emplace(hash, stack);
    } else {
      stack = same->second;
    }
  }
  return firsts;
}

}  // namespace stackproof
