#pragma once

#include <optional>

#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// The profile as a block sees it, with inferred states and bare names. Rows and the ids of stacks
// stay. Nothing if the block asks for neither.
std::optional<Profile> ProfileSeenBy(const Block& block, const Profile& profile);

}  // namespace stackproof
