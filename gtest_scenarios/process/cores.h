// The cores that a thread, and so each process that it starts, may run on.
#pragma once

#include <vector>

namespace stackproof {

using Cores = std::vector<unsigned>;

Cores OwnCores();
void MoveTo(const Cores& cores);

}  // namespace stackproof
