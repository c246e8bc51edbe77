// How CTest sees the scenarios, and shares the cores among them.
#pragma once

#include <string>
#include <vector>

#include "gtest_scenarios/gtest/scenario_fixture.h"

namespace stackproof {

// The CMake code that makes each case a CTest test, for cmake/AddScenarios.cmake.
std::string CtestListing(const std::vector<CaseTest>& cases, const fs::path& program);

// Moves this thread to the cores that CTest has set aside for its test, if any.
void ClaimCores();

}  // namespace stackproof
