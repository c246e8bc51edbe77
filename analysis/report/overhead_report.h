// overhead.json, and its figures in words.
#pragma once

#include <string>
#include <vector>

#include "analysis/results/overhead.h"
#include "analysis/support/json_output.h"

namespace stackproof {

Json OverheadJson(const Overhead& overhead);
// Damage is a Json::exception, and a later version an InputError.
Overhead ReadOverheadJson(const Json& file);
Json EstimateJson(const Estimate& estimate);

// "+3.1% (+0.2 to +6.0)"
std::string DescribeEstimate(const Estimate& estimate, std::string_view unit);
// "0.4% of a core"
std::string DescribeIdleCpu(const Overhead& overhead);
// A line for each figure.
std::vector<std::string> DescribeOverhead(const Overhead& overhead);

}  // namespace stackproof
