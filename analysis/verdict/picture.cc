#include "analysis/verdict/picture.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/verdict/measure.h"
#include "analysis/verdict/timeline.h"

namespace stackproof {
namespace {

// Numbers the frames by name, in alphabetical order. Frames that differ only in their file are one.
std::vector<uint32_t> RankFrames(const Profile& profile, std::vector<std::string>& names) {
  names = {""};
  for (const Frame& frame : profile.frames) names.push_back(profile.Text(frame.name));
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::vector<uint32_t> ranks;
  ranks.reserve(profile.frames.size());
  for (const Frame& frame : profile.frames) {
    const auto place = std::ranges::lower_bound(names, profile.Text(frame.name));
    ranks.push_back(static_cast<uint32_t>(place - names.begin()));
  }
  return ranks;
}

// Sorted stacks share their start with the one before, which is all that a tree needs.
// Returns each stack's node.
std::vector<uint32_t> GrowTree(const Series& series, FlameTree& tree) {
  const Profile& profile = series.profile();
  const std::vector<uint32_t> ranks = RankFrames(profile, tree.names);
  const auto rank = [&](FrameId frame) { return ranks[Index(frame)]; };
  std::vector<StackId> stacks;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    if (!series.SamplesOf(StackId{i}).empty()) stacks.push_back(StackId{i});
  }
  std::ranges::sort(stacks, [&](StackId a, StackId b) {
    return std::ranges::lexicographical_compare(profile.stacks[a], profile.stacks[b], {}, rank,
                                                rank);
  });

  std::vector<uint32_t> path;  // From the root to the last stack's leaf.
  const auto add_node = [&](uint32_t name) {
    tree.name.push_back(name);
    tree.depth.push_back(static_cast<uint32_t>(path.size()));
    tree.self.push_back(0);
    path.push_back(static_cast<uint32_t>(tree.name.size() - 1));
  };
  add_node(0);
  std::vector<uint32_t> nodes(profile.stacks.size());
  for (const StackId stack : stacks) {
    const auto frames = profile.stacks[stack];
    size_t shared = 0;
    while (shared < frames.size() && shared + 1 < path.size() &&
           tree.name[path[shared + 1]] == rank(frames[shared])) {
      ++shared;
    }
    path.resize(shared + 1);
    for (const FrameId frame : frames.subspan(shared)) add_node(rank(frame));
    nodes[Index(stack)] = path.back();
    for (const auto& sample : series.SamplesOf(stack)) tree.self[path.back()] += sample.value;
  }
  return nodes;
}

}  // namespace

Picture Draw(const Series& series, const StackMatches& matches, const Block& block) {
  Picture picture = {.timeline = TimelineOf(series.profile()), .parts = series.parts()};
  const std::vector<uint32_t> nodes = GrowTree(series, picture.tree);
  for (const Entry& entry : block.entries) {
    std::vector<std::pair<uint32_t, Sum>> picked;
    try {
      ForEachMatch(series, matches, entry, [&](StackId stack, const Series::Sample& sample) {
        const uint32_t node = nodes[Index(stack)];
        if (picked.empty() || picked.back().first != node) picked.emplace_back(node, 0);
        picked.back().second += sample.value;
      });
    } catch (const InputError&) {
      continue;  // Its check says why it cannot be measured.
    }
    picture.matches[entry.place.path] = std::move(picked);
  }
  return picture;
}

}  // namespace stackproof
