#include "analysis/formats/readers/common/call_graph.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace stackproof {
namespace {

constexpr size_t kNoFunction = std::numeric_limits<size_t>::max();
constexpr size_t kMaxRebuiltDepth = 1024;
// Every cost is split among its function's own callers. Further up, a piece below this fraction of
// the total follows the heaviest caller, and so does every piece once the budget is spent.
constexpr int64_t kSmallestSplit = 20'000;
constexpr size_t kSplitBudget = 200'000;

// Where some of a function's cost came from. With no caller, the function was the root.
struct Source {
  size_t caller;
  Sum weight;
  std::optional<FrameId> site;
};

struct Node {
  std::vector<const CallGraph::Call*> incoming;
  std::vector<const CallGraph::Call*> outgoing;  // Heaviest first.
  Sum inclusive = 0;
  Sum unexplained = 0;  // The part of `inclusive` that no call accounts for.
  size_t finished = 0;  // Its place in the postorder of a depth-first search.
  bool is_in_cycle = false;
  bool is_doubtful = false;
  std::vector<Source> sources;  // Heaviest first, never empty, and free of cycles.
  Sum source_weight = 0;
};

class Rebuilder {
 public:
  Rebuilder(const CallGraph& graph, ProfileBuilder& builder)
      : graph_(graph), builder_(builder), nodes_(graph.functions.size()) {
    Link();
    MarkCycles(Postorder());
    for (Node& node : nodes_) ChooseSources(node);
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].is_in_cycle)
        builder.MarkRecursive(builder.tables().At(graph.functions[i].frame).function);
    }
  }

  std::vector<StackCost> Run() && {
    const auto magnitude = [&](size_t function) {
      const Sum self = graph_.functions[function].self;
      return self < 0 ? -self : self;
    };
    const std::vector<size_t> order = Sorted([&](size_t function) { return -magnitude(function); });
    for (const size_t function : order) smallest_split_ += magnitude(function);
    smallest_split_ /= kSmallestSplit;
    for (const size_t function : order) {
      const int64_t self = graph_.functions[function].self;
      if (self == 0) continue;
      lines_left_ = graph_.functions[function].self_by_line;
      self_left_ = self;
      HandUp({function}, self, true);
    }
    return std::move(result_);
  }

 private:
  template <typename Key>
  std::vector<size_t> Sorted(const Key& key) const {
    std::vector<size_t> order(nodes_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, key);
    return order;
  }

  void Link() {
    for (size_t i = 0; i < nodes_.size(); ++i) nodes_[i].inclusive = graph_.functions[i].self;
    for (const CallGraph::Call& call : graph_.calls) {
      nodes_[call.callee].incoming.push_back(&call);
      nodes_[call.callee].unexplained -= call.cost;
      nodes_[call.caller].outgoing.push_back(&call);
      nodes_[call.caller].inclusive += call.cost;
    }
    for (Node& node : nodes_) {
      node.unexplained += node.inclusive;
      std::ranges::stable_sort(node.outgoing, std::greater(), &CallGraph::Call::cost);
    }
  }

  // Starts from the likeliest roots, so that the calls that close cycles are the ones left over.
  std::vector<size_t> Postorder() {
    std::vector<size_t> postorder;
    std::vector<bool> seen(nodes_.size());
    const auto likeliest = [&](size_t i) {
      return std::pair(!nodes_[i].incoming.empty(), -nodes_[i].unexplained);
    };
    for (const size_t root : Sorted(likeliest)) {
      if (seen[root]) continue;
      seen[root] = true;
      for (std::vector<std::pair<size_t, size_t>> open = {{root, 0}}; !open.empty();) {
        Node& node = nodes_[open.back().first];
        if (const size_t next = open.back().second++; next == node.outgoing.size()) {
          node.finished = postorder.size();
          postorder.push_back(open.back().first);
          open.pop_back();
        } else if (const size_t callee = node.outgoing[next]->callee; !seen[callee]) {
          seen[callee] = true;
          open.emplace_back(callee, 0);
        }
      }
    }
    return postorder;
  }

  // The second pass of Kosaraju's algorithm for strongly connected components.
  void MarkCycles(const std::vector<size_t>& postorder) {
    std::vector<size_t> component(nodes_.size(), kNoFunction);
    for (size_t i = postorder.size(); i-- > 0;) {
      if (component[postorder[i]] != kNoFunction) continue;
      component[postorder[i]] = i;
      for (std::vector<size_t> open = {postorder[i]}; !open.empty();) {
        Node& node = nodes_[open.back()];
        open.pop_back();
        for (const CallGraph::Call* call : node.incoming) {
          if (component[call->caller] == kNoFunction) {
            component[call->caller] = i;
            open.push_back(call->caller);
          }
          node.is_in_cycle |= component[call->caller] == i;
        }
      }
    }
  }

  void ChooseSources(Node& node) const {
    std::vector<Source> costless;
    Sum slack = 0;
    for (const CallGraph::Call* call : node.incoming) {
      if (nodes_[call->caller].finished <= node.finished) continue;  // It closes a cycle.
      slack += call->slack;
      if (call->cost > 0) {
        node.sources.push_back({call->caller, call->cost, call->site});
      } else {
        costless.push_back({call->caller, 1, call->site});
      }
    }
    // Within a cycle, calls are counted in ways that need not add up.
    node.is_doubtful = node.is_in_cycle;
    if (node.sources.empty()) {
      node.is_doubtful |= !costless.empty();
      node.sources = costless.empty() ? std::vector<Source>{{kNoFunction, 1}} : costless;
    } else if (!node.is_in_cycle && node.unexplained > slack) {
      node.sources.push_back({kNoFunction, std::min<Sum>(node.unexplained, INT64_MAX)});
    } else {
      node.is_doubtful |= node.unexplained > 0;
    }
    std::ranges::stable_sort(node.sources, std::greater(), &Source::weight);
    for (const Source& source : node.sources) node.source_weight += source.weight;
  }

  // `cost` was spent below the frames of `path_`, which `function` called.
  void HandUp(const Source& from, int64_t cost, bool is_certain) {
    const size_t function = from.caller;
    if (function == kNoFunction) return Emit(cost, is_certain);
    if (path_.size() == kMaxRebuiltDepth) {
      builder_.CountLoss(loss::kEstimated,
                         "stacks are too deep to rebuild, and lack their outer frames");
      return Emit(cost, false);
    }
    const Node& node = nodes_[function];
    const bool may_split = path_.empty() || TakeFromBudget(node.sources.size(), cost);
    path_.push_back(from.site.value_or(graph_.functions[function].frame));
    is_certain &= !node.is_doubtful;
    if (node.sources.size() == 1 || !may_split) {
      HandUp(node.sources.front(), cost, is_certain && node.sources.size() == 1);
    } else {
      // If all of the function's cost went down this path, each call's cost is that path's.
      is_certain &= cost == node.inclusive && cost == node.source_weight;
      Sum cost_left = cost;
      Sum weight_left = node.source_weight;
      // Lightest first, so that what rounding leaves goes to the heaviest.
      for (size_t i = node.sources.size(); i-- > 0;) {
        const Source& source = node.sources[i];
        const Sum share = cost_left * source.weight / weight_left;
        cost_left -= share;
        weight_left -= source.weight;
        if (share != 0) HandUp(source, static_cast<int64_t>(share), is_certain);
      }
    }
    path_.pop_back();
  }

  bool TakeFromBudget(size_t sources, Sum cost) {
    if (sources - 1 > budget_ || std::max(cost, -cost) < smallest_split_) return false;
    budget_ -= sources - 1;
    return true;
  }

  // Splits a path's cost among the leaf's lines, whose totals stay exact: in proportion, or where
  // the cost is too small for that, to one line after the other.
  void Emit(int64_t cost, bool is_certain) {
    const FrameId leaf = path_.front();
    const bool in_proportion = lines_left_.size() > 1 && TakeFromBudget(lines_left_.size(), cost);
    Sum weight_left = self_left_;
    self_left_ -= cost;
    for (size_t i = lines_left_.size(); i-- > 0 && cost > 0 && weight_left > 0;) {
      auto& [frame, left] = lines_left_[i];
      const auto part = static_cast<int64_t>(
          std::min<Sum>(left, in_proportion ? Sum{cost} * left / weight_left : cost));
      weight_left -= left;
      left -= part;
      cost -= part;
      path_.front() = frame;
      if (part != 0) EmitPath(part, is_certain);
    }
    while (!lines_left_.empty() && lines_left_.back().second == 0) lines_left_.pop_back();
    path_.front() = leaf;
    if (cost != 0) EmitPath(cost, is_certain);
  }

  void EmitPath(int64_t cost, bool is_certain) {
    const StackId stack = builder_.Stack(std::vector(path_.rbegin(), path_.rend()));
    if (!is_certain) builder_.MarkEstimated(stack);
    result_.push_back({stack, cost});
  }

  const CallGraph& graph_;
  ProfileBuilder& builder_;
  std::vector<Node> nodes_;
  Sum smallest_split_ = 0;
  size_t budget_ = kSplitBudget;
  std::vector<FrameId> path_;  // Leaf first.
  // What is not yet emitted of the leaf's cost.
  std::vector<std::pair<FrameId, int64_t>> lines_left_;
  Sum self_left_ = 0;
  std::vector<StackCost> result_;
};

}  // namespace

std::vector<StackCost> RebuildStacks(const CallGraph& graph, ProfileBuilder& builder) {
  return Rebuilder(graph, builder).Run();
}

void CountEstimatedStacks(ProfileBuilder& builder) {
  builder.CountLoss(loss::kEstimated, "stacks are estimated from the call graph",
                    builder.tables().estimated_stacks.size());
}

}  // namespace stackproof
