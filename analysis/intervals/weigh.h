// Decides a figure by its interval, which comes from the spread of its errors between rounds.
//
//   Evidence total = {.kind = ErrorKind::kTotal, .margin = 10, .runs = {rounds}};
//   while (Weigh(total).ruling == Ruling::kWantsMoreRuns) total.runs.push_back(RunAgain());
#pragma once

#include "analysis/results/evidence.h"

namespace stackproof {

// The margins that a behaviour cannot choose.
inline constexpr double kMostMishapsPercent = 1;
inline constexpr double kMostLostSeconds = 0.25;

// It needs one run or more.
Weighed Weigh(const Evidence& evidence);

}  // namespace stackproof
