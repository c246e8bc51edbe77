// Crosses a suite's adapters with the behaviours.
#pragma once

#include <map>
#include <set>
#include <string>

#include "gtest_scenarios/suite/catalogue.h"
#include "gtest_scenarios/suite/scenario.h"

namespace stackproof {

// The cells by name, less those that `folders` has. An adapter or a behaviour with a mistake in it
// gives one scenario with that defect instead.
std::map<std::string, Scenario> FindCells(const fs::path& scenarios_folder,
                                          const Catalogue& catalogue,
                                          const std::set<std::string>& folders);

}  // namespace stackproof
