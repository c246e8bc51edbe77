#pragma once

#include "analysis/formats/validation/findings.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// Checks of times and units, which hold for every format.
void CheckSanity(const Profile& profile, Findings& findings);

// Checks that each timestamp lies in its span, give or take the reading of the clock.
void CheckTimestampBounds(const Profile& profile, Findings& findings);

void CheckInsideRun(const Profile& profile, const RunTime& run, Findings& findings);

}  // namespace stackproof
