// Why a check failed, in terms of what the profile holds instead.
#pragma once

#include <optional>
#include <string>

#include "analysis/results/block_result.h"
#include "analysis/verdict/measure.h"

namespace stackproof {

// Adds whether the regex or the labels missed, and the closest stacks.
void Diagnose(const Series& series, const StackMatches& matches, const Entry& entry,
              AssertionResult& check);

// For a CPU total that falls short: says so if the samples came at the rate of a kernel tick.
std::optional<std::string> TickHint(const Series& series, std::optional<Real> wall_seconds,
                                    std::optional<Real> true_cpu_seconds);

}  // namespace stackproof
