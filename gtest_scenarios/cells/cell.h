#pragma once

#include <memory>

#include "gtest_scenarios/cells/adapter.h"
#include "gtest_scenarios/cells/behaviour.h"
#include "gtest_scenarios/cells/runtime.h"

namespace stackproof {

// One behaviour under one adapter, in one mode.
struct Cell {
  std::shared_ptr<const Adapter> adapter;
  std::shared_ptr<const Behaviour> behaviour;
  const Mode* mode = nullptr;
  std::shared_ptr<const Runtime> runtime;
  fs::path workload;  // Empty if the runtime has none.

  // A file that has only a call graph cannot tell rounds apart.
  Rounds rounds() const {
    const auto own = behaviour->rounds.find(mode);
    if (own == behaviour->rounds.end()) return Rounds::kNone;
    return adapter->claims.is_call_graph ? Rounds::kRuns : own->second;
  }
  bool checks_calls() const { return behaviour->calls && !adapter->claims.is_call_graph; }
};

}  // namespace stackproof
