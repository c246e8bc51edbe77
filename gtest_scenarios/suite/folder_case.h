// Scenario folders.
#pragma once

#include "analysis/support/json_tree.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

struct Folder {
  Case test;
  // Its keys, if it names an adapter to run under. It then needs no `run` or Dockerfile.
  std::optional<JsonNode> adapter;
  std::optional<JsonNode> mode;
};

// What is wrong with the folder becomes its case's defect.
Folder Load(const fs::path& folder, const fs::path& root);

void ReadScenarioKeys(const JsonNode& root, Folder& folder);

// Gives the plan the Dockerfile and the `run` of `folder`. A `run` that cannot be started is an
// InputError.
void InspectFolder(const fs::path& folder, RunPlan& plan);

// The names of the folders in `parent`, sorted, without those that start with _ or a dot. A broken
// link counts as one. None if `parent` does not exist.
std::vector<std::string> FolderNames(const fs::path& parent);

}  // namespace stackproof
