// The call tree that all of V8's profiles have.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"

namespace stackproof::v8 {

// Numbers ids from 0, in the order in which they are added. V8 counts its nodes from 1, and such
// ids are found without hashing.
class NodeIds {
 public:
  void Expect(size_t more) { small_.resize(small_.size() + more + 1, kNone); }
  // False if the id is there already.
  bool Add(int64_t id);
  std::optional<size_t> Find(int64_t id) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  bool IsSmall(int64_t id) const { return id >= 0 && id < std::ssize(small_); }

  std::vector<uint32_t> small_;
  boost::unordered_flat_map<int64_t, uint32_t> others_;
  uint32_t count_ = 0;
};

struct Nodes {
  CallTree tree;
  NodeIds by_id;  // Positions in the tree.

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
