// One behaviour under one adapter, in one mode.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gtest_scenarios/cells/adapter.h"
#include "gtest_scenarios/cells/behaviour.h"
#include "gtest_scenarios/suite/scenario.h"

namespace stackproof {

// Where a cell's start leaves what the adapter's `version` printed.
inline constexpr std::string_view kVersionFileName = "stackproof-version.txt";

// All that one adapter or variant offers and does not, for the scoreboard.
struct Offer {
  struct Row {
    std::shared_ptr<const Behaviour> behaviour;
    const Mode* mode = nullptr;  // Null if it is not offered.
    std::string scenario;
    std::string why_not;
    bool is_replaced = false;  // By a scenario folder.
  };
  Adapter adapter;
  std::vector<Row> rows;
};

struct Cell {
  std::shared_ptr<const Offer> offer;
  std::shared_ptr<const Behaviour> behaviour;
  const Mode* mode = nullptr;
  fs::path workloads;  // The catalogue's.
  fs::path harness;
  fs::path workload;
  // Its behaviour is the suite's own. Otherwise what the audit finds is not its author's to mend.
  bool owns_expectation = false;

  const Adapter& adapter() const { return offer->adapter; }
  // How deep `deep_stacks` goes.
  uint64_t StackDepth() const;
};

struct CellStart {
  std::vector<std::string> argv;
  std::map<std::string, std::string> env;
};

// `place` gives a path as the run will see it.
CellStart StartOf(const Scenario& scenario,
                  const std::function<std::string(const fs::path&)>& place);

// The adapter's and the behaviour's, joined.
ScenarioConfig ConfigOf(const Cell& cell);

// The same cell in the same image, with none of its adapter's files, variables or flags.
Scenario WithoutAdapter(Scenario scenario);

inline bool IsPaired(const Scenario& scenario) {
  return scenario.cell && scenario.cell->behaviour->is_paired;
}

// What `list` says of a behaviour in a mode: under BEHAVIOUR_MODE, else under BEHAVIOUR if
// `or_plain`, else under *_MODE.
template <typename Value>
const Value* FindForCell(const std::vector<ForCells<Value>>& list, const std::string& behaviour,
                         const Mode& mode, bool or_plain = true) {
  const std::string in_mode = "_" + std::string(mode.name);
  for (const std::string& key : {behaviour + in_mode, or_plain ? behaviour : "", "*" + in_mode}) {
    const auto found = std::ranges::find(list, key, &ForCells<Value>::key);
    if (found != list.end()) return &found->value;
  }
  return nullptr;
}

}  // namespace stackproof
