// Pairs of runs -> what a profiler costs. Each function needs two values or more.
#pragma once

#include <vector>

#include "analysis/results/overhead.h"

namespace stackproof {

// Without the highest and the lowest fifth, and with Yuen's interval.
Estimate TrimmedMean(std::vector<double> values);
// The same for ratios, as percent above 1.
Estimate PercentMore(std::vector<double> ratios);

Overhead EstimateOverhead(std::vector<CostPair> pairs);

}  // namespace stackproof
