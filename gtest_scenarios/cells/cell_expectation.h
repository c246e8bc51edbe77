// Makes a behaviour's one expectation into that of a cell. No figure or margin changes on the way.
#pragma once

#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "gtest_scenarios/cells/cell.h"

namespace stackproof {

// The features that the behaviour, or any part of its expectation, asks for.
std::vector<std::string> NeedsOf(const Behaviour& behaviour);

// False if every block would be left out.
bool AssertsAnything(const Behaviour& behaviour, const Adapter& adapter, const Mode& mode);

// Finds the mistakes that need no run to show. They are InputErrors.
void CheckCell(const Scenario& scenario);

struct CellExpectation {
  Expectation expectation;
  std::vector<std::string> notes;     // What was left out or taken for granted.
  std::vector<std::string> problems;  // What the adapter must say before its run can pass.
};

// The expectation for the profiles in `folder`, whose types decide a part of it. It is also written
// there, with the known bug, so that `stackproof analyze` gives the same verdict.
CellExpectation WriteCellExpectation(const Scenario& scenario, const fs::path& folder);

}  // namespace stackproof
