#pragma once

#include "analysis/profile/profile.h"

namespace stackproof {

// From here on, a profile cannot show that a function is absent.
inline constexpr Real kMostPercentWithoutSymbol = 50;

// The percentage of a stack's frames that have no symbol, on average over the type's samples. A
// stack whose two innermost frames have none counts whole.
Real PercentWithoutSymbol(const Profile& profile, TypeId type);

}  // namespace stackproof
