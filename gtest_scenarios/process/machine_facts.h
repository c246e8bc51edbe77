// Facts about the machine that this process runs on.
#pragma once

#include <cstdint>
#include <string>

#include "gtest_scenarios/process/cores.h"

namespace stackproof {

struct MachineFacts {
  std::string kernel;
  uint64_t tick_hz = 0;  // CONFIG_HZ, the most signals that a CPU timer can send in a second.
  uint64_t cpus = 0;
  // These two are of all the cores that a run could use, while it went on.
  double stolen_seconds = 0;
  double busy_seconds = 0;
  bool allows_perf_events = false;
  std::string architecture;
};

// Without the times, which only a run has.
MachineFacts FactsOfThisMachine();

std::string KernelRelease();

// The CPUs that we may use: our affinity, capped by our cgroup's quota.
uint64_t UsableCpus();
// That many of our own cores.
Cores UsableCores();

// How many processes the kernel has killed for lack of memory since it booted.
uint64_t OomKillsSoFar();

// What this thread's cores have done since the kernel booted, in seconds.
struct CoreTimes {
  double busy = 0;
  double stolen = 0;  // By a hypervisor.
};
CoreTimes CoreTimesSoFar();

}  // namespace stackproof
