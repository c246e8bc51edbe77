// A fault of the profiler that a scenario shows: `known_bug` in its scenario.json.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/json_tree.h"

namespace stackproof {

struct KnownBug {
  // An assertion that must fail, with measured / expected in [min, max].
  struct Failure {
    std::string name;
    Real min = 0;
    Real max = 0;
    Place place;
    bool is_sometimes = false;  // A race, which a run need not show.
  };
  std::string why;
  std::vector<Failure> fails;
  bool is_limit = false;  // The profiler's docs own up to it.
  std::string upstream;   // Where its makers track it.
  std::string fixed_in;   // The first release without it, if the scenario runs an older one.
};

KnownBug ReadKnownBug(const JsonNode& node, std::vector<Warning>& warnings);

}  // namespace stackproof
