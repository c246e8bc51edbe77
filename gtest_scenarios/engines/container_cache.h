// Where a container keeps what it compiles: see scenarios/_workloads/build-once.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "gtest_scenarios/engines/engine.h"

namespace stackproof {

class ContainerCache {
 public:
  explicit ContainerCache(const Settings& settings) : settings_(settings) {}

  // For `create`; none if the run can have no cache. A daemon that does not see our folders keeps
  // the suite's cache in a volume.
  std::vector<std::string> Arguments(const RunPlan& plan, const Image& image, bool is_copied) const;

 private:
  const Settings& settings_;
  mutable std::once_flag has_read_mounts_;
  mutable std::string mounts_;  // A digest. Empty if one of their files cannot be read.
};

}  // namespace stackproof
