// Makes a behaviour's one expectation into that of a cell. No figure or margin changes on the way.
#pragma once

#include "gtest_scenarios/cells/adapter.h"
#include "gtest_scenarios/cells/behaviour.h"

namespace stackproof {

// One behaviour under one adapter, in one mode.
struct Cell {
  std::shared_ptr<const Adapter> adapter;
  std::shared_ptr<const Behaviour> behaviour;
  const Mode* mode = nullptr;
};

// How deep `deep_stacks` goes.
uint64_t StackDepthFor(const Adapter& adapter);

// False if every block would be left out.
bool AssertsAnything(const Cell& cell);

// The adapter's known bugs, as far as they are about this cell and this expectation.
std::vector<KnownBug> KnownBugsOf(const Cell& cell, const Expectation& expectation);

// That of a run is stored in its folder and read from there, so that `stackproof analyze` gives the
// same verdict.
Expectation ExpectationOf(const Cell& cell, const std::string& name, const Occasion& occasion);

// The words of its regexes, among which are the names of its workload's functions.
std::set<std::string> FunctionsOf(const Behaviour& behaviour);

}  // namespace stackproof
