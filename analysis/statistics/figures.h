// A judged run boiled down to how far it was from its own truth, and to what its profiles offer.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_result.h"
#include "analysis/statistics/amounts.h"

namespace stackproof {

struct RunFigure {
  std::string type;
  Part part = Part::kError;
  std::string name;
  std::string unit;
  double value = 0;
  double least_change = 0;  // A smaller one is no finding, however steady it is.
  double large_change = 0;  // Runs that are off by this much are at fault. 0 if none is.
  // A rise is a new feature, and no finding. Any other figure is an error or a cost, and is best at
  // zero.
  bool may_only_fall = false;
};

// By a key that is the same in all runs.
using RunFigures = std::map<std::string, RunFigure>;

// Whether the run failed, and for each assertion its error in percent or points; or if it has only
// bounds, how often it fails.
RunFigures ErrorsOf(const RunResult& run);

// For each run, what no change of load should move, whether or not it is asserted: which types and
// labels it has, and in which files and at which lines its main functions are. Those are the ones
// that the expectation names, and the heavy leaves; a profiler's own frames may change freely.
std::vector<RunFigures> FeaturesOf(std::span<const RunAmounts> runs,
                                   const Expectation& expectation);

}  // namespace stackproof
