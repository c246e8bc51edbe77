#include "gtest_scenarios/engines/container_cache.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include "analysis/support/append.h"
#include "gtest_scenarios/engines/shared_folders.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {

std::vector<std::string> ContainerCache::Arguments(const RunPlan& plan, const Image& image,
                                                   bool is_copied) const {
  std::call_once(has_read_mounts_, [&] {
    try {
      InputDigest mounts;
      mounts.AddFiles(settings_.scenarios_folder());
      if (!settings_.catalogue.root.empty())
        mounts.AddFiles(settings_.catalogue.scenarios_folder());
      mounts_ = mounts.Hex();
    } catch (const InputError&) {
      mounts_.clear();
    }
  });
  // What root left there could not be removed.
  if (plan.requirements.privileged || mounts_.empty() || !MakeCacheFolder(settings_)) return {};
  // Beside its image, a build can read only the mounts and its variables. So it is kept in a folder
  // that stands for all of those.
  InputDigest inputs;
  inputs.Add(fmt::format("{} {}", mounts_, getuid()));
  inputs.Add(fmt::format("{} {}", plan.build_env, plan.secret_env));
  std::vector<std::string> argv;
  fs::path cache = kCacheMount;
  if (is_copied) {
    InputDigest suite;
    suite.Add(settings_.cache_folder().string());
    argv = {"--volume", fmt::format("stackproof-cache-{:.12}:{}", suite.Hex(), kCacheMount)};
    cache /= inputs.Hex();
  } else {
    const fs::path folder = settings_.builds_folder() / inputs.Hex();
    std::error_code error;
    fs::create_directory(folder, error);
    if (error) return {};
    argv = MountArguments({folder, kCacheMount, true});
  }
  Append(argv, {"--env", "STACKPROOF_CACHE=" + cache.string(), "--env",
                "STACKPROOF_IMAGE_ID=" + image.id});
  return argv;
}

}  // namespace stackproof
