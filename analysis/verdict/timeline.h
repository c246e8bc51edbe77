// Each thread's state over time, at the resolution of a screen.
#pragma once

#include "analysis/profile/profile.h"
#include "analysis/results/picture.h"

namespace stackproof {

// Of all samples, whatever their type: a thread that sleeps has none of CPU time.
ThreadTimeline TimelineOf(const Profile& profile);

}  // namespace stackproof
