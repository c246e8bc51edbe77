// The input of convert, capture and dump --folded, whose output has no place to show damage.
#pragma once

#include <string>
#include <vector>

#include "analysis/cli/command.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// As LoadRecords, with each error of `validate` among the losses.
std::vector<Profile> LoadValidated(const std::string& file, const std::string& format);

// An InputError for a loss that is more than a note, unless the user has allowed it.
void RefuseDamage(const std::string& file, const std::vector<Profile>& records,
                  const std::string& allowed);

// A line on stderr for each loss.
void PrintLosses(const std::vector<Profile>& records);

inline CommandOption AllowOption(std::string& names) {
  return {"--allow", "LOSS,...",
          "Continue despite these losses, although the output will not show them", &names};
}

}  // namespace stackproof
