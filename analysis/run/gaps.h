// `max_gap_ms`: the one assertion of a block that is about several profiles, merged or not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/expectation/assertion.h"
#include "analysis/profile/succession.h"
#include "analysis/results/block_result.h"

namespace stackproof {

struct DatedProfile {
  std::string name;
  std::optional<Stretch> stretch;
};

AssertionResult JudgeGaps(const MaxGap& most, const std::vector<DatedProfile>& profiles);

}  // namespace stackproof
