#include "analysis/formats/readers/v8/nodes.h"

#include "analysis/support/error.h"

namespace stackproof::v8 {
namespace {

// That of the tree's root is left out. So is any of its name, unless it `is_below_root`.
std::optional<FrameId> FrameOf(const JsonValue& node, bool is_below_root, ProfileBuilder& builder) {
  const JsonValue call_frame = node["callFrame"];
  const JsonValue frame = call_frame.Or(node);
  const std::string_view name = frame["functionName"].Text();
  if (!is_below_root && name == "(root)") return std::nullopt;
  // Where the function starts. A callFrame counts lines from 0, and the old layout from 1.
  const JsonValue line = frame["lineNumber"];
  return builder.Locate({name.empty() ? "(anonymous)" : name, frame["url"].TextOr(""),
                         line ? CheckedAdd(line.Integer(), call_frame ? 1 : 0) : 0});
}

void AddId(const JsonValue& node, Nodes& nodes) {
  const JsonValue id = node["id"];
  if (!nodes.by_id.Add(id.Integer())) id.Reject("another node has this id");
}

// One id in a node's "children", or its "parent".
struct Link {
  static constexpr uint32_t kToParent = UINT32_MAX;

  uint32_t node;
  uint32_t child;  // Its place among the children.
  int64_t id;
};

// Only for what is rare: it parses the whole list.
JsonValue NodeAt(const std::vector<JsonValue>& lists, size_t position) {
  auto list = lists.begin();
  for (; position >= list->size(); ++list) position -= list->size();
  return list->At(position);
}

}  // namespace

bool NodeIds::Add(int64_t id) {
  if (Find(id)) return false;
  (IsSmall(id) ? small_[static_cast<size_t>(id)] : others_[id]) = count_++;
  return true;
}

std::optional<size_t> NodeIds::Find(int64_t id) const {
  if (IsSmall(id) && small_[static_cast<size_t>(id)] != kNone)
    return small_[static_cast<size_t>(id)];
  const auto found = others_.find(id);
  if (found == others_.end()) return std::nullopt;
  return found->second;
}

size_t Nodes::PositionOf(const JsonValue& id) const {
  const std::optional<size_t> position = by_id.Find(id.Integer());
  if (!position) id.Reject(fmt::format("no node has the id {}", id.Integer()));
  return *position;
}

Nodes ReadNestedNodes(const JsonValue& head, bool has_ids, ProfileBuilder& builder,
                      const NodeVisitor& visit) {
  Nodes nodes = {CallTree(builder)};
  std::vector<std::pair<JsonValue, size_t>> queue = {{head, CallTree::kNoParent}};
  for (size_t i = 0; i < queue.size(); ++i) {
    const auto [node, parent] = queue[i];
    nodes.tree.Add(parent, FrameOf(node, i > 0, builder));
    if (has_ids) AddId(node, nodes);
    visit(i, node);
    for (const JsonValue& child : node["children"].ItemsOrNone()) queue.emplace_back(child, i);
  }
  return nodes;
}

Nodes ReadListedNodes(const std::vector<JsonValue>& lists, uint64_t* missing,
                      ProfileBuilder& builder, const NodeVisitor& visit) {
  Nodes nodes = {CallTree(builder)};
  std::vector<std::optional<FrameId>> frames;
  std::vector<Link> links;
  for (const JsonValue& list : lists) {
    nodes.by_id.Expect(list.size());
    list.ForEach([&](const JsonValue& node) {
      const auto position = static_cast<uint32_t>(frames.size());
      AddId(node, nodes);
      frames.push_back(FrameOf(node, false, builder));
      uint32_t child = 0;
      if (const JsonValue children = node["children"])
        children.ForEach(
            [&](const JsonValue& id) { links.push_back({position, child++, id.Integer()}); });
      if (const JsonValue parent = node["parent"])
        links.push_back({position, Link::kToParent, parent.Integer()});
      visit(position, node);
    });
  }
  std::vector<size_t> parents(frames.size(), CallTree::kNoParent);
  for (const Link& link : links) {
    const bool is_to_parent = link.child == Link::kToParent;
    const std::optional<size_t> other = nodes.by_id.Find(link.id);
    if (!other) {
      if (is_to_parent && link.node == 0) continue;  // The root's way to say that it has none.
      if (missing == nullptr) {
        const JsonValue node = NodeAt(lists, link.node);
        nodes.PositionOf(is_to_parent ? node["parent"] : node["children"].At(link.child));
      } else {
        ++*missing;
      }
      continue;
    }
    const size_t parent = is_to_parent ? *other : link.node;
    const size_t child = is_to_parent ? link.node : *other;
    if (parents[child] != CallTree::kNoParent && parents[child] != parent)
      NodeAt(lists, child).Reject("the node has two parents");
    parents[child] = parent;
  }
  for (size_t i = 0; i < frames.size(); ++i) {
    const bool is_named_as_root = !frames[i] && parents[i] != CallTree::kNoParent;
    nodes.tree.Add(parents[i],
                   is_named_as_root ? FrameOf(NodeAt(lists, i), true, builder) : frames[i]);
  }
  if (const auto node = nodes.tree.FindCycle())
    NodeAt(lists, *node).Reject("the node is in a cycle");
  return nodes;
}

}  // namespace stackproof::v8
