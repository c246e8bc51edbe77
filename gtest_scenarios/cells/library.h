// The behaviours and the runtimes that a suite has: the catalogue's, and then its own.
#pragma once

#include "gtest_scenarios/cells/cell.h"

namespace stackproof {

struct Library {
  std::vector<fs::path> places;  // Each is a scenarios/ folder.
  KnownNames known = {.features = {kFeatures.begin(), kFeatures.end()}};
  std::vector<std::shared_ptr<const Behaviour>> behaviours;
  std::set<std::string> functions;  // Of all shipped workloads.
  std::vector<std::string> ids;     // Of all assertions.
  std::map<std::string, std::shared_ptr<const Runtime>> runtimes;
  std::vector<Case> defects;                  // One for each file with a mistake.
  std::map<std::string, fs::path> workloads;  // By RUNTIME/NAME.

  std::map<fs::path, std::shared_ptr<const Templates>> templates;  // By workload.

  // In _workloads: the catalogue's first, so that a suite can add to it and replace nothing.
  fs::path Look(const std::string& pattern) const;
};

Library Survey(const std::vector<fs::path>& places);

// A case that only fails, at the line of `file` that `defect` names.
Case DefectOf(const std::string& name, const fs::path& file, const std::string& defect);

}  // namespace stackproof
