// Rebuilds stacks from self costs and the costs of calls.
//
// Each function's self cost is handed up to its callers in proportion to what their calls cost, so
// self costs and the total stay exact. Work is bounded, however many paths the graph has.
#pragma once

#include <optional>
#include <vector>

#include "analysis/profile/builder.h"

namespace stackproof {

// The costs of one event.
struct CallGraph {
  struct Function {
    FrameId frame;
    int64_t self = 0;
    std::vector<std::pair<FrameId, int64_t>> self_by_line;  // The known parts of `self`.
  };
  struct Call {
    size_t caller;  // A position in `functions`; so is the callee. Each pair is listed once.
    size_t callee;
    int64_t cost = 0;             // Inclusive.
    int64_t slack = 0;            // How much the producer may have cut off the cost.
    std::optional<FrameId> site;  // The caller's frame, if the calls are all from one line.
  };

  std::vector<Function> functions;
  std::vector<Call> calls;
};

struct StackCost {
  StackId stack;
  int64_t cost;
};

// Marks the stacks that the graph does not prove as estimated.
std::vector<StackCost> RebuildStacks(const CallGraph& graph, ProfileBuilder& builder);

// Says how many there are as a loss. Call it once, when all stacks are rebuilt.
void CountEstimatedStacks(ProfileBuilder& builder);

}  // namespace stackproof
