// Two runs at once on one core, so that both meet the same machine.
#pragma once

#include <array>

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

struct RunOfPair {
  fs::path folder;
  RunPlan plan;
  RunRecord record;
};

// A workload may create the file $STACKPROOF_GATE in its run's folder, and wait until it is gone.
// It goes once the other has come as far, or has ended.
void RunTogether(std::array<RunOfPair, 2>& pair, unsigned core, const Batch& batch);

}  // namespace stackproof
