// The command line that creates a run's container.
#pragma once

#include <string>
#include <vector>

#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/engines/engine_facts.h"
#include "gtest_scenarios/engines/shared_folders.h"
#include "gtest_scenarios/process/cores.h"

namespace stackproof {

// A plan, with its paths as the container sees them.
struct ContainerLayout {
  std::vector<SharedFolder> folders;
  std::vector<std::string> command;  // Empty for the image's own.
  Variables paths;
  bool works_in_run_folder = false;
};

ContainerLayout LayOut(const RunPlan& plan, const Settings& settings, const fs::path& run_folder);

// Those of this thread, or none if it may use them all.
Cores PinnedCores();

// The options that say who the run is and what it may use, and its variables.
std::vector<std::string> OptionsFor(const RunPlan& plan, const Settings& settings,
                                    const EngineFacts& engine);

// The last of the arguments, the image among them. With `is_copied`, the folders are left out.
std::vector<std::string> LayoutArguments(const ContainerLayout& layout, const Image& image,
                                         bool is_copied);

}  // namespace stackproof
