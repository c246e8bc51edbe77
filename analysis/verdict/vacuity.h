// Reasons to doubt an entry that holds: what it would take to fail it is not in the profile.
#pragma once

#include <string>
#include <vector>

#include "analysis/verdict/measure.h"

namespace stackproof {

// Each reads on from the entry's title.
std::vector<std::string> DoubtsAbout(const Entry& entry, const Measurement& measured,
                                     const Series& series);

}  // namespace stackproof
