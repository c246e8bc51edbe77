// Run folders that are looked at again, later and together.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/expectation/expectation.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

// A folder named twice would pass for two runs that agree perfectly.
void RefuseRepeats(std::span<const std::string> folders);

// The profiles that `regex` selects, as one. It is an InputError if the run is empty or broken,
// or holds a profile twice. See CountOnce, also for `only_type`.
Profile MergedProfile(const RunFolder& folder, const std::string& regex,
                      const Adaptation& adapt = {},
                      const std::optional<std::string>& only_type = std::nullopt);

// The same for a run that has been judged, with the files that `expectation` does not ask for.
Profile EverythingIn(const RunFolder& folder, const Expectation& expectation);

// As RunFolder::Select, where finding none is an InputError that names the flag.
std::vector<std::string> RequireProfiles(const RunFolder& folder, const std::string& regex);

}  // namespace stackproof
