// What each profiler gets right, against what it costs.
#pragma once

#include <string>

#include "analysis/scoreboard/grid.h"

namespace stackproof {

// A <figure> with a point for each mode of each profiler that has both figures. Empty if none has.
std::string PlotErrorAgainstOverhead(const Grid& grid);

}  // namespace stackproof
