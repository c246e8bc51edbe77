// How our folders reach a container: as mounts, or as copies if its daemon does not see them.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

// Where a container has them.
inline constexpr const char* kDataMount = "/app/data";
inline constexpr const char* kScenariosMount = "/app/scenarios";
inline constexpr const char* kCatalogueMount = "/app/catalogue";
inline constexpr const char* kCacheMount = "/app/stackproof-cache";
inline constexpr const char* kProbeMount = "/app/stackproof-probe";

struct SharedFolder {
  fs::path source;
  std::string target;
  bool is_writable = false;
};

// For `create`, which then fails if the daemon does not have the source.
std::vector<std::string> MountArguments(const SharedFolder& folder);

// These two take a container that does not run, and fail with an InputError.
void CopyInto(const fs::path& engine, const std::string& container,
              const std::vector<SharedFolder>& folders);
// Brings back what the run left in kDataMount. The log and run.json stay ours.
void CopyResults(const fs::path& engine, const std::string& container, const fs::path& run_folder);

}  // namespace stackproof
