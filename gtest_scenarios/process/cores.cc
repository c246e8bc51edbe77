#include "gtest_scenarios/process/cores.h"

#include <sched.h>

namespace stackproof {

Cores OwnCores() {
  cpu_set_t set = {};
  sched_getaffinity(0, sizeof set, &set);
  Cores cores;
  for (unsigned core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

void MoveTo(const Cores& cores) {
  cpu_set_t set = {};
  for (const unsigned core : cores) CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

}  // namespace stackproof
