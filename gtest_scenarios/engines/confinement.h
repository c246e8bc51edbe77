// What a container may do: all that it may in prof-correctness, or if it is confined, only what it
// has asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/plan/run_plan.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

// It must outlive the container, since the arguments may name a file of its own.
class Confinement {
 public:
  Confinement(const RunPlan& plan, const Settings& settings);

  // For `create`.
  const std::vector<std::string>& arguments() const { return arguments_; }

 private:
  std::optional<TempFolder> scratch_;
  std::vector<std::string> arguments_;
};

}  // namespace stackproof
