// The call tree that all of V8's profiles have.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <vector>

#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"

namespace stackproof::v8 {

struct Nodes {
  CallTree tree;
  boost::unordered_flat_map<int64_t, size_t> by_id;  // Positions in the tree.

  size_t PositionOf(const JsonValue& id) const;
};

// Sees each node once, with its position.
using NodeVisitor = std::function<void(size_t, const JsonValue&)>;

// A tree in which each node holds its children. Their ids are read only if it `has_ids`.
Nodes ReadNestedNodes(const JsonValue& head, bool has_ids, ProfileBuilder& builder,
                      const NodeVisitor& visit);

// Lists in which nodes name their children, or their parent, by id. A link to no node is refused,
// unless there is `missing` to count it.
Nodes ReadListedNodes(const std::vector<JsonValue>& lists, uint64_t* missing,
                      ProfileBuilder& builder, const NodeVisitor& visit);

}  // namespace stackproof::v8
