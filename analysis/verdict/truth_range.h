// The figures that a truth may stand for. On a virtual machine the task clock runs on while the
// hypervisor steals time, but a timer fires only once for a pause, however long it was. So a
// profiler may count anything from the CPU clock's figure to the task clock's.
#pragma once

#include <functional>
#include <optional>

#include "analysis/results/block_result.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

class TruthRange {
 public:
  // Without `allows_stolen_time`, the range is the truth as stated.
  TruthRange(const Truth& stated, bool allows_stolen_time);

  // Of the figures that `read` gives over the range, the nearest to `wanted`. If that is not the
  // stated one, `check` gets a note.
  Exact Nearest(const std::function<Exact(const Truth&)>& read, Real wanted,
                AssertionResult& check) const;

 private:
  const Truth& stated_;
  std::optional<Truth> unstolen_;
};

}  // namespace stackproof
