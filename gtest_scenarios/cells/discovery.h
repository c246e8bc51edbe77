// Finds the cases of a suite: its folders, and its cells.
#pragma once

#include "gtest_scenarios/plan/catalogue.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// By name, those for which `regex` is found in "scenarios/NAME". Finding none is an InputError. An
// adapter or a behaviour with a mistake in it gives one case with that defect.
std::vector<Case> DiscoverCases(const fs::path& scenarios_folder, const Catalogue& catalogue,
                                const std::string& regex);

}  // namespace stackproof
