// Damage that shows in the model, whatever the format was.
#pragma once

#include "analysis/profile/profile.h"

namespace stackproof {

// Adds a loss for negative time, and for samples that the file holds twice.
void CountDamage(Profile& profile);

}  // namespace stackproof
