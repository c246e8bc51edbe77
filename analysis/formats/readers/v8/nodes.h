// The call tree that all of V8's profiles have.
#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"

namespace stackproof::v8 {

struct Node {
  JsonValue json;
  size_t parent = CallTree::kNoParent;
};

using NodesById = std::unordered_map<int64_t, size_t>;

// A tree in which each node holds its children.
std::vector<Node> Flatten(const JsonValue& head);
// A list in which nodes name their children, or their parent, by id. A link to no node is refused,
// unless there is `missing` to count it.
std::vector<Node> Link(const std::vector<JsonValue>& list, uint64_t* missing = nullptr);

NodesById IndexById(const std::vector<Node>& nodes);
size_t NodeOf(const JsonValue& id, const NodesById& by_id);

// Its nodes have the positions of `nodes`.
CallTree MakeTree(const std::vector<Node>& nodes, ProfileBuilder& builder);

}  // namespace stackproof::v8
