// The cores that a thread, and so each process that it starts, may run on.
#pragma once

#include <string>
#include <vector>

namespace stackproof {

using Cores = std::vector<unsigned>;

Cores OwnCores();
void MoveTo(const Cores& cores);

// As engines and taskset write them: "0,1".
std::string ListOf(const Cores& cores);

}  // namespace stackproof
