// For a main() of your own. stackproof::gtest_main has one that only calls ScenarioMain.
#pragma once

#include <filesystem>

namespace stackproof {

inline constexpr int kExitAllSkipped = 77;

// Initializes GoogleTest, registers a test for each scenario beside your own tests, and runs
// them all. The suite's root is STACKPROOF_ROOT, else the working directory if it has scenarios/,
// else `default_root`; without any, only your own tests run.
//
// Returns the exit code: GoogleTest's, but 1 if nothing was selected, and kExitAllSkipped if every
// selected test was skipped.
int RunScenarioTests(int argc, char** argv, const std::filesystem::path& default_root = {});

// The same for a program that has no arguments of its own: one that is unknown is refused.
int ScenarioMain(int argc, char** argv, const std::filesystem::path& default_root = {});

}  // namespace stackproof
