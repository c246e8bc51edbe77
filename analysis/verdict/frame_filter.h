// The conditions of a selector that look behind a stack's text: `frames` and `depth`.
#pragma once

#include <string>
#include <vector>

#include "analysis/expectation/selector.h"
#include "analysis/profile/profile.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

// Those of `stacks` that meet them. It is an InputError to ask for what no frame of the profile
// has, since an absence would then hold for no reason.
std::vector<StackId> NarrowByFrames(const Profile& profile, const Selector& selector,
                                    const Truth& truth, std::vector<StackId> stacks);

// What the condition asks for and the frames of its name all lack, such as "line". Else empty.
std::string LackOfNamedFrames(const Profile& profile, const FrameCondition& condition);

}  // namespace stackproof
