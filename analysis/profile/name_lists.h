#pragma once

#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

// For each stack, the first one that has the same list of names. Many differ only in their lines.
std::vector<StackId> FirstWithSameNames(const Profile& profile);

}  // namespace stackproof
