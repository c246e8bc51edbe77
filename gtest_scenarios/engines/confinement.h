// What a container may do: all that it may in prof-correctness for a folder, and for a cell only
// what it has asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/suite/scenario.h"
#include "gtest_scenarios/suite/settings.h"

namespace stackproof {

// It must outlive the container, since the arguments may name a file of its own.
class Confinement {
 public:
  Confinement(const Scenario& scenario, const Settings& settings);

  // For `create`.
  const std::vector<std::string>& arguments() const { return arguments_; }

 private:
  std::optional<TempFolder> scratch_;
  std::vector<std::string> arguments_;
};

}  // namespace stackproof
