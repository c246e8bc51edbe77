// The figures that a truth may stand for, when a hypervisor stole time. The task clock runs on
// meanwhile, but a timer fires only once for a pause, however long it was. The running clock stops,
// but a sampler on another core goes on. So a profiler may count any part of that time.
#pragma once

#include <functional>
#include <optional>

#include "analysis/results/block_result.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

class TruthRange {
 public:
  // Without `allows_stolen_time`, the range is the truth as stated. `stolen_seconds` is what the
  // machine lost during the run.
  TruthRange(const Truth& stated, bool allows_stolen_time, Real stolen_seconds);

  // Of the figures that `read` gives over the range, the nearest to `wanted`. If that is not the
  // stated one, `check` gets a note.
  Exact Nearest(const std::function<Exact(const Truth&)>& read, Real wanted,
                AssertionResult& check) const;

 private:
  const Truth& stated_;
  std::optional<Truth> other_end_;
};

}  // namespace stackproof
