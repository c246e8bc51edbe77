#include "analysis/formats/readers/v8/nodes.h"

#include "analysis/support/error.h"

namespace stackproof::v8 {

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

std::vector<Node> Link(const std::vector<JsonValue>& list, uint64_t* missing) {
  std::vector<Node> nodes;
  nodes.reserve(list.size());
  for (const JsonValue& json : list) nodes.push_back({json});
  const NodesById by_id = IndexById(nodes);
  const auto link = [&](size_t parent, size_t child) {
    Node& node = nodes[child];
    if (node.parent != CallTree::kNoParent && node.parent != parent) {
      node.json.Reject("the node has two parents");
    }
    node.parent = parent;
  };
  const auto is_missing = [&](const JsonValue& id) {
    if (missing == nullptr || by_id.contains(id.Integer())) return false;
    ++*missing;
    return true;
  };
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const JsonValue& id : nodes[i].json["children"].ItemsOrNone()) {
      if (!is_missing(id)) link(i, NodeOf(id, by_id));
    }
    const JsonValue parent = nodes[i].json["parent"];
    const bool means_none = parent && i == 0 && !by_id.contains(parent.Integer());
    if (parent && !means_none && !is_missing(parent)) link(NodeOf(parent, by_id), i);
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

}  // namespace stackproof::v8
