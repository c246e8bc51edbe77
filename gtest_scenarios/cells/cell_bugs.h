// Which of an adapter's known bugs are about a cell.
#pragma once

#include "gtest_scenarios/cells/cell.h"

namespace stackproof {

// `own` are the ids of the behaviour's assertions that the cell has, and `added` those of the rest.
std::vector<KnownBug> BugsAbout(const Cell& cell, const std::vector<std::string>& own,
                                const std::vector<std::string>& added);

}  // namespace stackproof
