// Which profiler a run was of, as its run.json says.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace stackproof {

// Each departure from the profiler's defaults, and its reason.
using ProfilerSettings = std::vector<std::pair<std::string, std::string>>;

struct ProfilerFacts {
  std::string name;  // Empty if the run does not say.
  std::string version;
  ProfilerSettings settings;

  // For reports: its name and version, and a line for each setting.
  std::vector<std::string> Describe() const;
};

}  // namespace stackproof
