// Time that is derived from gaps does not go with a lost sample: it goes to the sample beside it.
#pragma once

#include "analysis/profile/rewrite.h"

namespace stackproof {

bool HasTimeFromGaps(const Profile& profile, const Segment& segment);

// Wraps an edit that drops rows, and derives such time again as the reader would have.
SampleEditor DeriveGapsAgain(const Profile& profile, SampleEditor edit);

}  // namespace stackproof
