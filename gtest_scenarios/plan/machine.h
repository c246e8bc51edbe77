// Facts about this machine, and whether they meet a plan's requirements.
#pragma once

#include <string>

#include "gtest_scenarios/plan/run_plan.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

// The CPUs that we may use: our affinity, capped by our cgroup's quota.
uint64_t UsableCpus();

// CONFIG_HZ, the most signals that a CPU timer can send in a second.
uint64_t KernelTickHz();

// How many processes the kernel has killed for lack of memory since it booted.
uint64_t OomKillsSoFar();

// What this thread's cores have done since the kernel booted, in seconds.
struct CoreTimes {
  double busy = 0;
  double stolen = 0;  // By a hypervisor.
};
CoreTimes CoreTimesSoFar();

std::string KernelRelease();

// The reason to skip, or nothing.
std::string UnmetRequirement(const RunPlan& plan, const Settings& settings);
// The same, for the downloads alone.
std::string UnmetDownloads(const RunPlan& plan);

}  // namespace stackproof
