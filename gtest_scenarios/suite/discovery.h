// Finds the scenarios of a suite: its folders, and its cells.
#pragma once

#include <string>
#include <vector>

#include "gtest_scenarios/suite/catalogue.h"
#include "gtest_scenarios/suite/scenario.h"

namespace stackproof {

// By name, those for which `regex` is found in "scenarios/NAME". Finding none is an InputError.
std::vector<Scenario> DiscoverScenarios(const fs::path& scenarios_folder,
                                        const Catalogue& catalogue, const std::string& regex);

}  // namespace stackproof
