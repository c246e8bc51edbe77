// Asks git which commit a suite is at.
#pragma once

#include "analysis/results/cell_result.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

// As it was when this process first asked. Empty if git is missing, or cannot tell.
Commit CommitOf(const Settings& settings);

}  // namespace stackproof
