// A judged run boiled down to how far it was from its own truth.
#pragma once

#include <map>
#include <string>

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
};

// By a key that is the same in all runs.
using RunFigures = std::map<std::string, RunFigure>;

// For each assertion, its error in percent or points; or if it has only bounds, how often it fails.
RunFigures ErrorsOf(const RunResult& run);

}  // namespace stackproof
