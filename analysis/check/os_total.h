// Holds a profile's total against what the OS measured of its command.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "analysis/check/measured_command.h"
#include "analysis/profile/profile.h"
#include "analysis/results/block_result.h"

namespace stackproof {

// kRunning is CPU time and the time spent waiting for a core.
enum class OsClock : uint8_t { kCpu, kRunning, kWall };
inline constexpr auto kOsClocks = std::to_array<std::string_view>({"cpu", "running", "wall"});

// `type` is a type of CPU or wall time; if empty, the first of those that the profile has. The
// margin is in percent. What the OS's figure cannot decide is left unjudged, with the reason.
// Without a `clock`, it takes that of the type.
BlockResult HoldAgainstOs(const Profile& profile, std::string_view type,
                          const MeasuredCommand& command, Real margin,
                          std::optional<OsClock> clock);

}  // namespace stackproof
