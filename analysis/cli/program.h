// What all of our programs do around their work.
#pragma once

#include <functional>
#include <string_view>

namespace stackproof {

inline constexpr int kExitHolds = 0;
inline constexpr int kExitDoesNotHold = 1;
inline constexpr int kExitBadUsage = 2;
inline constexpr int kExitCannotTell = 2;

// Returns what `body` does. If it throws, or if stdout cannot be written, prints the cause and
// returns `error_code`.
int RunProgram(std::string_view name, int error_code, const std::function<int()>& body) noexcept;

}  // namespace stackproof
