// Tries new seeds for a while, and reduces each new fault to a few lines. See docs/generated.md.
#pragma once

#include <functional>

#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {

struct Catch {
  fs::path program;  // The reduced one.
  std::string text;  // Already escaped.
};

// `cells` are one adapter's generated ones, which take turns. `report` gets each fault as it is
// found. Gives the hunt's folder.
fs::path Hunt(std::span<const Batch> cells, const std::function<void(const Catch&)>& report);

}  // namespace stackproof
