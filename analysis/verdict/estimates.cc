#include "analysis/verdict/estimates.h"

#include <re2/re2.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <iterator>
#include <set>
#include <vector>

#include "analysis/support/regex.h"

namespace stackproof {
namespace {

// How many frames it takes to decide a selector, where 3 stands for any more.
size_t FramesToDecide(const Selector& selector) {
  static const RE2 kEdges(
      R"(^(?:\^?\.\*|\(\^\|;\)|\(;\|\^\)|;)+|(?:\.\*\$?|\(;\|\$\)|\(\$\|;\)|;)+$|\[\^;\])");
  static const RE2 kAnyFrames(R"((?:^|[^\\])[.\[]|\\[DSWCxpP0-7]|;.*\)[*+{])");
  const auto is_of_any_frame = [](const FrameCondition& frame) { return frame.leaf != true; };
  if (selector.depth.is_set() || std::ranges::any_of(selector.frames, is_of_any_frame)) return 3;
  std::string inner = selector.regex;
  RE2::GlobalReplace(&inner, kEdges, "");
  if (inner.empty()) return selector.frames.size();
  if (!selector.frames.empty() || RE2::PartialMatch(inner, kAnyFrames)) return 3;
  return std::min<size_t>(3, 1 + static_cast<size_t>(std::ranges::count(inner, ';')));
}

struct Guess {
  StackId stack;
  Sum weight;
  bool is_picked;
};

// The ways to each function, or the ways on from it.
class Ways {
 public:
  void Add(FunctionId function, size_t way, const Guess& estimate) {
    Way& known = ways_.try_emplace({function, way}, Way{estimate.is_picked}).first->second;
    known.weight += estimate.weight;
    Flow& flow = flows_[function];
    flow.is_undecided |= known.is_picked != estimate.is_picked;
    flow.all += estimate.weight;
    flow.heaviest = std::max(flow.heaviest, known.weight);
  }

  // What does not take the heaviest way. 0 if the way alone decides whether a stack is picked.
  Sum Loose(FunctionId function) const {
    const auto found = flows_.find(function);
    if (found == flows_.end() || !found->second.is_undecided) return 0;
    return found->second.all - found->second.heaviest;
  }

 private:
  struct Way {
    bool is_picked;
    Sum weight = 0;
  };
  struct Flow {
    bool is_undecided = false;
    Sum all = 0;
    Sum heaviest = 0;
  };

  boost::unordered_flat_map<std::pair<FunctionId, size_t>, Way> ways_;  // By their hashes.
  boost::unordered_flat_map<FunctionId, Flow> flows_;
};

// The functions at which being picked depends both on the way there and on the way on. Only there
// does it matter how the reader paired callers with callees.
struct Crossings {
  std::set<FunctionId> functions;
  Sum most_moved = 0;  // By any other pairing.
};

Crossings CrossingsOf(const Profile& profile, const std::vector<Guess>& estimates) {
  // Any other is on no stack that is picked.
  std::vector<bool> matters(profile.functions.size());
  for (const Guess& estimate : estimates) {
    for (const FrameId frame :
         estimate.is_picked ? profile.stacks[estimate.stack] : std::span<const FrameId>())
      matters[Index(profile.At(frame).function)] = true;
  }
  Ways above;
  Ways below;
  for (const Guess& estimate : estimates) {
    const auto frames = profile.stacks[estimate.stack];
    size_t way_there = 0;
    size_t way_on = 0;
    for (size_t i = 0; i < frames.size(); ++i) {
      if (const FunctionId function = profile.At(frames[i]).function; matters[Index(function)])
        above.Add(function, way_there, estimate);
      boost::hash_combine(way_there, frames[i]);
      const FrameId from_leaf = frames[frames.size() - 1 - i];
      boost::hash_combine(way_on, from_leaf);
      if (const FunctionId function = profile.At(from_leaf).function; matters[Index(function)])
        below.Add(function, way_on, estimate);
    }
  }
  Crossings crossings;
  for (uint32_t i = 0; i < matters.size(); ++i) {
    const Sum loose = std::min(above.Loose(FunctionId{i}), below.Loose(FunctionId{i}));
    if (loose > 0) crossings.functions.insert(FunctionId{i});
    crossings.most_moved += 2 * loose;  // Each exchange changes two stacks.
  }
  return crossings;
}

class Examiner {
 public:
  Examiner(const Profile& profile, const Selector& selector, bool is_of_one_frame)
      : profile_(profile),
        regex_(selector.regex),
        is_regex_alone_(selector.frames.empty() && !selector.depth.is_set()),
        prefix_(RequiredPrefix(selector.regex)) {
    const std::string suffix = RequiredSuffix(selector.regex);
    leaf_end_ = suffix.substr(suffix.rfind(';') + 1);
    may_pick_in_cycle_ =
        !is_of_one_frame || std::ranges::any_of(profile.recursive_functions, [&](FunctionId id) {
          return is_regex_alone_ &&
                 regex_.FoundIn(";" + profile.Text(profile.functions[Index(id)].name) + ";");
        });
  }

  // The leaf is certain, and so is the root.
  bool CouldPick(StackId stack) const {
    const auto frames = profile_.stacks[stack];
    return !frames.empty() && profile_.NameOf(frames.back()).ends_with(leaf_end_) &&
           FitsPrefix(Names(frames.first(1)));
  }

  bool DependsOnACycle(const Guess& estimate) const {
    const auto frames = profile_.stacks[estimate.stack];
    const auto is_recursive = [&](FrameId frame) {
      return profile_.recursive_functions.contains(profile_.At(frame).function);
    };
    const auto first = std::ranges::find_if(frames, is_recursive);
    if (first == frames.end() || !may_pick_in_cycle_) return false;
    // However often the true stack went round, it starts and ends as this one does.
    const std::string head = Names({frames.begin(), first + 1});
    if (!estimate.is_picked) return FitsPrefix(head);
    const auto last = std::find_if(frames.rbegin(), frames.rend(), is_recursive).base() - 1;
    std::string tail = ";" + Names({last, frames.end()});
    tail.pop_back();
    return !is_regex_alone_ || !(regex_.FoundIn(head) || regex_.FoundIn(tail));
  }

 private:
  // "a;b;"
  std::string Names(std::span<const FrameId> frames) const {
    std::string text;
    for (const FrameId frame : frames) text.append(profile_.NameOf(frame)).push_back(';');
    return text;
  }

  bool FitsPrefix(const std::string& start) const {
    return start.starts_with(prefix_) || prefix_.starts_with(start);
  }

  const Profile& profile_;
  Regex regex_;
  bool is_regex_alone_;
  std::string prefix_;
  std::string leaf_end_;
  bool may_pick_in_cycle_ = true;
};

}  // namespace

Leeway LeewayOf(const Series& series, const StackMatches& matches, const Selector& selector,
                const Selector& scope) {
  const Profile& profile = series.profile();
  if (profile.estimated_stacks.empty()) return {};
  const size_t frames = FramesToDecide(selector);
  if (frames == 0) return {};
  const size_t with_scope = frames + FramesToDecide(scope);
  // A function's own cost is exact.
  const std::string& regex = selector.regex;
  if (with_scope == 1 &&
      (regex.empty() || (regex.ends_with('$') && !regex.ends_with(".*$") &&
                         regex.find('|', regex.starts_with("(^|;)") ? 5 : 0) == std::string::npos)))
    return {};
  std::vector<StackId> picked;
  std::ranges::set_intersection(matches[selector], matches[scope], std::back_inserter(picked));
  std::vector<Guess> estimates;
  for (const StackId stack : profile.estimated_stacks) {
    Sum weight = 0;
    for (const Series::Sample& sample : series.SamplesOf(stack))
      weight += sample.value < 0 ? -Sum{sample.value} : sample.value;
    if (weight > 0) estimates.push_back({stack, weight, std::ranges::binary_search(picked, stack)});
  }
  const Crossings crossings = with_scope > 1 ? CrossingsOf(profile, estimates) : Crossings{};
  const auto is_crossing = [&](FrameId frame) {
    return crossings.functions.contains(profile.At(frame).function);
  };
  // The reader leaves out the lightest pairings, so a long stack that it lacks may still have run.
  const bool may_lack_it = with_scope > 2 && picked.empty();
  const Examiner examiner(profile, selector, frames == 1);
  Leeway leeway;
  Leeway crossed;
  for (const Guess& estimate : estimates) {
    const bool could_pick = estimate.is_picked || examiner.CouldPick(estimate.stack);
    if (!could_pick) continue;
    if (estimate.is_picked) leeway.rounding += series.choice().factor;
    if (may_lack_it || examiner.DependsOnACycle(estimate)) {
      (estimate.is_picked ? leeway.less : leeway.more) += estimate.weight;
    } else if (std::ranges::any_of(profile.stacks[estimate.stack], is_crossing)) {
      (estimate.is_picked ? crossed.less : crossed.more) += estimate.weight;
    }
  }
  leeway.less += std::min(crossed.less, crossings.most_moved);
  leeway.more += std::min(crossed.more, crossings.most_moved);
  return leeway;
}

}  // namespace stackproof
