// Whether a plan's requirements are met. Each function returns the reason to skip, or nothing.
#pragma once

#include <string>

#include "gtest_scenarios/plan/run_plan.h"
#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/process/machine_facts.h"

namespace stackproof {

// Those that the runner's own files and settings must meet.
std::string UnmetRequirement(const RunPlan& plan, const Settings& settings);
// Those that the machine of the run must meet.
std::string UnmetByMachine(const Requirements& requirements, const MachineFacts& machine);
// It asks their servers, so it is for when one is about to be made.
std::string UnmetDownloads(const RunPlan& plan);

}  // namespace stackproof
