#pragma once

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_result.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// Leaves an assertion undecided where the expectation calls it `load_sensitive`, and it falls short
// by no more than the part of its time that the run was kept from a core.
void ExplainByDisturbance(const Expectation& expectation, const RunFolder& folder, RunResult& run);

}  // namespace stackproof
