// Keeps a written profile from looking surer than its source.
//
// No format can say that a stack is only an estimate, or that a time comes from the gaps between
// samples. Every format has frames, so such stacks get one more at their root. A viewer shows it,
// and ReadMarks turns it back into what it stands for.
#pragma once

#include "analysis/profile/profile.h"

namespace stackproof {

Profile MarkEstimatedStacks(Profile profile);

// True if most of the type's time comes from so few gaps that its total proves nothing.
bool RestsOnFewGaps(const Profile& profile, TypeId type);
Profile MarkTimeFromGaps(const Profile& profile);

// For each record that is read.
void ReadMarks(Profile& profile);

// True if half of the frames lack a symbol, and some of them would vanish from a stack's text.
bool LacksMostSymbols(const Profile& profile, TypeId type);
// Names those by their addresses.
Profile WithAddressNames(const Profile& profile);

}  // namespace stackproof
