// Runs of a pair share the machine's mood, so each pair is one measurement.
#pragma once

#include <vector>

#include "analysis/results/overhead.h"

namespace stackproof {

// Needs two pairs or more. Leaves `idle_cpu_percent` to the caller.
Overhead EstimateOverhead(std::vector<CostPair> pairs);

}  // namespace stackproof
