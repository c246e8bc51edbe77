// Runs a command, and asks the OS what it took.
#pragma once

#include <string>
#include <vector>

#include "analysis/formats/validation/validate.h"
#include "analysis/support/number.h"

namespace stackproof {

struct MeasuredCommand {
  std::string failure;  // Empty if it exited with 0.
  Real cpu_ns = 0;      // With that of the children that it waited for.
  Real waited_ns = 0;   // For a core. Only Linux tells.
  Real wall_ns = 0;
  RunTime time;
};

// The command's stdout goes to our stderr, so that ours holds only the verdict. One that cannot be
// started is an InputError.
MeasuredCommand RunAndMeasure(std::vector<std::string> argv);

}  // namespace stackproof
