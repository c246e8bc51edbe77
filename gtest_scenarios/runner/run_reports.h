// Has a finished run assessed, and leaves its captures and reports in its folder.
#pragma once

#include "analysis/results/run_set.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// `occasion` needs no folder. Never throws: what goes wrong on the way is one of the result's
// problems.
RunResult ReportRun(const RunRecord& run, const Case& test, Occasion occasion);

}  // namespace stackproof
