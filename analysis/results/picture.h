// What a block saw, ready to be drawn: a call tree with each entry's matches, and a timeline.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/support/number.h"

namespace stackproof {

struct ThreadTimeline {
  static constexpr size_t kColumns = 1000;

  // Columns [from, to) in one state.
  struct Stretch {
    size_t from;
    size_t to;
    std::string state;
  };
  struct Lane {
    std::string name;
    std::vector<Stretch> stretches;
  };

  double seconds = 0;       // From the profile's start, which is also where windows count from.
  std::vector<Lane> lanes;  // None if there are no timestamps.
  size_t hidden_lanes = 0;  // The least sampled, if there are too many.
};

// Nodes in depth-first order, as columns. Node 0 is the root of all stacks, and has no name.
struct FlameTree {
  std::vector<std::string> names;
  std::vector<uint32_t> name;  // An index into `names`.
  std::vector<uint32_t> depth;
  std::vector<Sum> self;
  std::vector<std::string> places;  // "a.py:6 (70%), a.py:9 (30%)". None if no frame has a file.
  std::vector<uint32_t> place;      // An index into `places`.
};

struct Picture {
  FlameTree tree;
  // By each entry's path: how much it picks of each node's self value. `calls` picks the impossible
  // stacks.
  std::map<std::string, std::vector<std::pair<uint32_t, Sum>>> matches;
  std::string calls_path;  // Empty if the block has no `calls`.
  ThreadTimeline timeline;
  int64_t parts = 1;  // So many of the values make one of the block's unit.
};

}  // namespace stackproof
