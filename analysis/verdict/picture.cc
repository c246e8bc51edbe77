#include "analysis/verdict/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/verdict/measure.h"
#include "analysis/verdict/timeline.h"

namespace stackproof {
namespace {

// Numbers the frames by name, in alphabetical order. Frames that differ only in their place are
// one.
std::vector<uint32_t> RankFrames(const Profile& profile, std::vector<std::string>& names) {
  names = {""};
  for (const Function& function : profile.functions) names.push_back(profile.Text(function.name));
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::vector<uint32_t> ranks;
  ranks.reserve(profile.frames.size());
  for (uint32_t i = 0; i < profile.frames.size(); ++i) {
    const auto place = std::ranges::lower_bound(names, profile.NameOf(FrameId{i}));
    ranks.push_back(static_cast<uint32_t>(place - names.begin()));
  }
  return ranks;
}

// Gives each node the files and lines of its frames, heaviest first.
class PlaceWriter {
 public:
  PlaceWriter(const Profile& profile, FlameTree& tree) : tree_(tree), ids_(profile.frames.size()) {
    IdOf("");
    for (uint32_t i = 0; i < ids_.size(); ++i) ids_[i] = IdOf(profile.PlaceOf(FrameId{i}));
    has_places_ = tree.places.size() > 1;
    if (!has_places_) tree.places.clear();
  }

  void Add(size_t depth, FrameId frame, Sum value) {
    if (!has_places_) return;
    open_.resize(std::max(open_.size(), depth + 1));
    open_[depth][ids_[Index(frame)]] += value < 0 ? -value : value;
  }

  // No further stack goes through the node.
  void Close(size_t depth, uint32_t node) {
    constexpr size_t kShown = 5;
    if (!has_places_) return;
    tree_.place.resize(tree_.name.size());
    if (depth >= open_.size() || open_[depth].empty()) return;
    std::vector<std::pair<uint32_t, Sum>> weights(open_[depth].begin(), open_[depth].end());
    open_[depth].clear();
    tree_.place[node] = weights.front().first;
    if (weights.size() == 1) return;
    std::ranges::stable_sort(weights, std::greater(), [](const auto& one) { return one.second; });
    Sum total = 0;
    for (const auto& one : weights) total += one.second;
    std::vector<std::string> parts;
    for (const auto& [id, weight] : weights | std::views::take(kShown)) {
      parts.push_back(fmt::format("{} ({}%)", id == 0 ? "unknown" : tree_.places[id],
                                  FormatSum((200 * weight + total) / std::max<Sum>(2 * total, 1))));
    }
    tree_.place[node] = IdOf(Join(parts) + (weights.size() > kShown ? ", ..." : ""));
  }

 private:
  uint32_t IdOf(const std::string& text) {
    const auto [known, is_new] = by_text_.try_emplace(text, tree_.places.size());
    if (is_new) tree_.places.push_back(text);
    return known->second;
  }

  FlameTree& tree_;
  std::vector<uint32_t> ids_;  // Of each frame's place.
  std::unordered_map<std::string, uint32_t> by_text_;
  std::vector<std::map<uint32_t, Sum>> open_;  // By depth.
  bool has_places_ = false;
};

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
    const auto named = std::views::filter([&](FrameId frame) { return profile.IsNamed(frame); });
    return std::ranges::lexicographical_compare(profile.stacks[a] | named,
                                                profile.stacks[b] | named, {}, rank, rank);
  });

  std::vector<uint32_t> path;  // From the root to the last stack's leaf.
  const auto add_node = [&](uint32_t name) {
    tree.name.push_back(name);
    tree.depth.push_back(static_cast<uint32_t>(path.size()));
    tree.self.push_back(0);
    path.push_back(static_cast<uint32_t>(tree.name.size() - 1));
  };
  add_node(0);
  PlaceWriter places(profile, tree);
  const auto shorten_path = [&](size_t length) {
    for (; path.size() > length; path.pop_back()) places.Close(path.size() - 1, path.back());
  };
  std::vector<uint32_t> nodes(profile.stacks.size());
  for (const StackId stack : stacks) {
    const std::vector<FrameId> frames = profile.NamedFrames(stack);
    size_t shared = 0;
    while (shared < frames.size() && shared + 1 < path.size() &&
           tree.name[path[shared + 1]] == rank(frames[shared])) {
      ++shared;
    }
    shorten_path(shared + 1);
    for (const FrameId frame : std::span(frames).subspan(shared)) add_node(rank(frame));
    nodes[Index(stack)] = path.back();
    Sum value = 0;
    for (const auto& sample : series.SamplesOf(stack)) value += sample.value;
    tree.self[path.back()] += value;
    for (size_t i = 0; i < frames.size(); ++i) places.Add(i + 1, frames[i], value);
  }
  shorten_path(0);
  return nodes;
}

}  // namespace

Picture Draw(const Series& series, const StackMatches& matches, const Block& block,
             std::span<const StackId> impossible) {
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
  if (const auto* calls = FirstOf<PossibleStacks>(block.assertions)) {
    auto& picked = picture.matches[picture.calls_path = calls->place.path];
    for (const StackId stack : impossible) {
      picked.emplace_back(nodes[Index(stack)], 0);
      for (const Series::Sample& sample : series.SamplesOf(stack))
        picked.back().second += sample.value;
    }
  }
  return picture;
}

}  // namespace stackproof
