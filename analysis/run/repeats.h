#pragma once

#include <optional>

#include "analysis/profile/meaning.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// The same for two profiles with the same samples over the same time, whatever their formats'
// order and encoding. With a type, only that one counts.
uint64_t Fingerprint(const Profile& profile, std::optional<TypeId> only = std::nullopt);

// The same for two profiles whose stacks have the same totals in a type.
uint64_t FingerprintOfTotals(const Profile& profile, const TypeChoice& choice);

}  // namespace stackproof
