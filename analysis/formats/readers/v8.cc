// V8's .cpuprofile and .heapprofile, from Node and Chrome. Both are call trees.

#include <algorithm>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/line_dealer.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

struct Node {
  JsonValue json;
  size_t parent = CallTree::kNoParent;
};

using NodesById = std::unordered_map<int64_t, size_t>;

// A tree in which each node holds its children.
std::vector<Node> Flatten(const JsonValue& head) {
  std::vector<Node> nodes = {{head}};
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const JsonValue& child : nodes[i].json["children"].ItemsOrNone())
      nodes.push_back({child, i});
  }
  return nodes;
}

NodesById IndexById(const std::vector<Node>& nodes) {
  NodesById by_id;
  for (const Node& node : nodes) {
    const JsonValue id = node.json["id"];
    if (!by_id.try_emplace(id.Integer(), by_id.size()).second)
      id.Reject("another node has this id");
  }
  return by_id;
}

size_t NodeOf(const JsonValue& id, const NodesById& by_id) {
  const auto found = by_id.find(id.Integer());
  if (found == by_id.end()) id.Reject(fmt::format("no node has the id {}", id.Integer()));
  return found->second;
}

// A list in which nodes name their children, or their parent, by id.
std::vector<Node> Link(const JsonValue& list) {
  std::vector<Node> nodes;
  for (const JsonValue& json : list.Items()) nodes.push_back({json});
  const NodesById by_id = IndexById(nodes);
  const auto link = [&](size_t parent, size_t child) {
    Node& node = nodes[child];
    if (node.parent != CallTree::kNoParent && node.parent != parent) {
      node.json.Reject("the node has two parents");
    }
    node.parent = parent;
  };
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const JsonValue& id : nodes[i].json["children"].ItemsOrNone()) link(i, NodeOf(id, by_id));
    const JsonValue parent = nodes[i].json["parent"];
    const bool means_none = parent && i == 0 && !by_id.contains(parent.Integer());
    if (parent && !means_none) link(NodeOf(parent, by_id), i);
  }
  return nodes;
}

CallTree MakeTree(const std::vector<Node>& nodes, ProfileBuilder& builder) {
  CallTree tree(builder);
  for (const Node& node : nodes) {
    const JsonValue frame = node.json["callFrame"].Or(node.json);
    const std::string_view name = frame["functionName"].Text();
    if (node.parent == CallTree::kNoParent && name == "(root)") {
      tree.Add(node.parent, std::nullopt);
    } else {
      // Where the function starts. A callFrame counts lines from 0, and the old layout from 1.
      const JsonValue line = frame["lineNumber"];
      const int64_t first = node.json["callFrame"] ? 1 : 0;
      tree.Add(node.parent,
               builder.Locate({name.empty() ? "(anonymous)" : name, frame["url"].TextOr(""),
                               line ? CheckedAdd(line.Integer(), first) : 0}));
    }
  }
  if (const auto node = tree.FindCycle()) nodes[*node].json.Reject("the node is in a cycle");
  return tree;
}

// A node's own samples by line, which are counted from 1.
std::unordered_map<size_t, LineDealer> LinesOfNodes(const std::vector<Node>& nodes) {
  std::unordered_map<size_t, LineDealer> lines;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const JsonValue& position : nodes[i].json["positionTicks"].ItemsOrNone())
      lines[i].Add(position["line"].Integer(), position["ticks"].Count());
  }
  return lines;
}

// One for each sample, and in the old layout perhaps one more for the end. Empty if there are none.
std::vector<int64_t> SampleTimes(const JsonValue& file, int64_t start_ns) {
  std::vector<int64_t> times;
  const JsonValue list = file["timeDeltas"].Or(file["timestamps"]);
  const bool has_deltas = static_cast<bool>(file["timeDeltas"]);
  for (const JsonValue& item : list.ItemsOrNone()) {
    const int64_t base = !has_deltas ? 0 : times.empty() ? start_ns : times.back();
    item.Within([&] { times.push_back(CheckedAdd(base, item.Scaled(kNanosPerMicro))); });
  }
  const size_t samples = file["samples"].size();
  if (list && times.size() != samples && times.size() != samples + 1) {
    list.Reject(fmt::format("it has {} times for {} samples", times.size(), samples));
  }
  return times;
}

std::vector<Profile> ReadCpuProfile(const Content& content) {
  const JsonDocument document(content.bytes());
  const JsonValue file = document.root();
  const bool is_nested = static_cast<bool>(file["head"]);
  const std::vector<Node> nodes = is_nested ? Flatten(file["head"]) : Link(file["nodes"]);
  ProfileBuilder builder;
  builder.SetClock(Clock::kRelative);
  CallTree tree = MakeTree(nodes, builder);

  const int64_t unit = is_nested ? kNanosPerSecond : kNanosPerMicro;
  int64_t start = file["startTime"].Scaled(unit);
  int64_t end = file["endTime"].Scaled(unit);
  if (end < start) file["endTime"].Reject("the profile ends before it starts");

  std::vector<std::pair<size_t, int64_t>> hits;  // A node and its count.
  std::vector<int64_t> times;
  if (file["samples"] && file["samples"].size() > 0) {
    const NodesById by_id = IndexById(nodes);
    for (const JsonValue& id : file["samples"].Items()) hits.emplace_back(NodeOf(id, by_id), 1);
    times = SampleTimes(file, start);
  } else {
    for (size_t i = 0; i < nodes.size(); ++i) {
      const JsonValue count = nodes[i].json["hitCount"];
      if (count && count.Count() > 0) hits.emplace_back(i, count.Count());
    }
  }
  if (!times.empty()) {
    // The old layout may give its span in whole seconds.
    const auto [first, last] = std::ranges::minmax(times);
    start = is_nested ? first : std::min(start, first);
    end = std::max(end, last);
  }

  const int64_t duration = CheckedSubtract(end, start);
  Segment& segment = builder.AddSegment(
      {builder.Type("samples", "count"),
       builder.Derived(builder.Type("wall", "nanoseconds"), Derivation::kGapAfter)},
      {.start_ns = start, .duration_ns = duration});
  std::unordered_map<size_t, LineDealer> lines = LinesOfNodes(nodes);
  const auto deal = [&](size_t node, int64_t count, const auto& take) {
    lines[node].Deal(tree.StackOf(node), count, builder, take);
  };
  if (times.empty()) {
    Real total = 0;
    for (const auto& [node, count] : hits) total += count;
    for (const auto& [node, count] : hits) {
      deal(node, count, [&](StackId stack, int64_t part) {
        segment.Add(stack, {}, {{part, CheckedRound(part / total * duration)}});
      });
    }
    builder.CountLoss(loss::kEstimated, "samples have no time, and share the duration evenly",
                      CheckedRound(total));
  } else {
    const std::vector<int64_t> gaps = GapsAfter(times, end);
    for (size_t i = 0; i < hits.size(); ++i) {
      deal(hits[i].first, 1,
           [&](StackId stack, int64_t) { segment.Add(stack, {}, {{1, gaps[i]}}, times[i]); });
    }
  }
  return OneRecord(std::move(builder).Finish());
}

// `samples`, where there is one, describes the same allocations again.
std::vector<Profile> ReadHeapProfile(const Content& content) {
  const JsonDocument document(content.bytes());
  const std::vector<Node> nodes = Flatten(document.root()["head"]);
  ProfileBuilder builder;
  CallTree tree = MakeTree(nodes, builder);
  Segment& segment = builder.AddSegment({builder.Type("inuse_space", "bytes")});
  for (size_t i = 0; i < nodes.size(); ++i) {
    const int64_t bytes = RoundWithLoss(nodes[i].json["selfSize"].Number(), builder);
    if (bytes != 0) segment.Add(tree.StackOf(i), {}, {&bytes, 1});
  }
  return OneRecord(std::move(builder).Finish());
}

bool Mentions(const Content& content, std::string_view text) {
  return content.bytes().find(text) != std::string_view::npos;
}

bool LooksLikeHeapProfile(const Content& content) {
  return content.HasJsonKey("head") && Mentions(content, "\"selfSize\"");
}

bool LooksLikeCpuProfile(const Content& content) {
  return (content.HasJsonKey("nodes") || content.HasJsonKey("head")) &&
         (Mentions(content, "\"functionName\"") || content.HasJsonKey("timeDeltas")) &&
         !LooksLikeHeapProfile(content);
}

}  // namespace

extern const Reader kCpuProfileReader = {
    .name = "cpuprofile",
    .looks_like = LooksLikeCpuProfile,
    .read = ReadCpuProfile,
};

extern const Reader kHeapProfileReader = {
    .name = "heapprofile",
    .looks_like = LooksLikeHeapProfile,
    .read = ReadHeapProfile,
};

}  // namespace stackproof
