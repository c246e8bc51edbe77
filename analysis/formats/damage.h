// Damage that shows in the model, whatever the format was.
#pragma once

#include <span>
#include <string_view>

#include "analysis/profile/profile.h"

namespace stackproof {

// Adds a loss for negative time, and for samples that the file holds twice.
void CountDamage(Profile& profile);

// Takes out what CountDamage counts as loss::kRepeatedSamples. The loss stays listed.
void DropRepeatedSegments(Profile& profile);

// The first loss that is more than a note, or null. `allowed` has names, separated by commas.
const Loss* FindDamage(std::span<const Profile> records, std::string_view allowed = {});

}  // namespace stackproof
