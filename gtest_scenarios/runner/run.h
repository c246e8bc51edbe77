// Runs a scenario, each time into a fresh folder.
#pragma once

#include <string>

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

// Runs it `count` times for the test of that name, with no more at once than the cores allow. Each
// run leaves output.txt and run.json in its folder, however it ends. Stops early on an interrupt.
// When resuming, kept runs count.
std::vector<RunRecord> RunScenario(const Scenario& scenario, const Settings& settings,
                                   const Engine& engine, const Image& image, std::string_view test,
                                   size_t count);

}  // namespace stackproof
