// The part of measuring a command that differs between platforms.
#pragma once

#include <string>
#include <vector>

#include "analysis/check/measured_command.h"

namespace stackproof {

// Runs the command to its end, and fills in `failure`, `cpu_ns` and `waited_ns`.
void RunChild(std::vector<std::string> argv, MeasuredCommand& measured);

}  // namespace stackproof
