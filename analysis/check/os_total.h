// Holds a profile's total against what the OS measured of its command.
#pragma once

#include <string_view>

#include "analysis/check/measured_command.h"
#include "analysis/profile/profile.h"
#include "analysis/results/block_result.h"

namespace stackproof {

// `type` is a type of CPU or wall time; if empty, the first of those that the profile has. The
// margin is in percent. What the OS's figure cannot decide is left unjudged, with the reason.
BlockResult HoldAgainstOs(const Profile& profile, std::string_view type,
                          const MeasuredCommand& command, Real margin);

}  // namespace stackproof
