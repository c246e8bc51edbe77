// Accounts for the samples that a block's type leaves out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/verdict/series.h"

namespace stackproof {

struct TypeAccount {
  std::vector<std::string> notes;
  std::vector<Warning> warnings;  // Without a place.
};

// It is a doubt if a part of the profile has the same thing under another name or unit, where it
// would add nothing to the total. `requested` is the block's name for the type.
TypeAccount AccountForOtherTypes(const Series& series, std::string_view requested);

}  // namespace stackproof
