// Facts about this machine, and whether they meet a scenario's requirements.
#pragma once

#include <string>

#include "gtest_scenarios/suite/scenario.h"
#include "gtest_scenarios/suite/settings.h"

namespace stackproof {

// The CPUs that we may use: our affinity, capped by our cgroup's quota.
uint64_t UsableCpus();

// CONFIG_HZ, the most signals that a CPU timer can send in a second.
uint64_t KernelTickHz();

// How many processes the kernel has killed for lack of memory since it booted.
uint64_t OomKillsSoFar();

// How long a hypervisor has kept this thread's cores from running since the kernel booted.
double StolenSecondsSoFar();

std::string KernelRelease();

// The reason to skip, or nothing.
std::string UnmetRequirement(const Scenario& scenario, const Settings& settings);
// The same, for the downloads alone.
std::string UnmetDownloads(const Scenario& scenario);

}  // namespace stackproof
