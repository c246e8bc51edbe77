// One run serves the cells of all the modes that come from one configuration of a profiler.
#pragma once

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// Copies a recent run of one of the case's `same_run` into a new folder, as a run of the case. Each
// run serves each other cell once. Nothing if there is none left.
std::optional<RunRecord> TakeSharedRun(const Batch& batch);

}  // namespace stackproof
