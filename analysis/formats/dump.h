// Views of a profile, for `stackproof dump` and `prof-dump`.
#pragma once

#include <iosfwd>
#include <string>

#include "analysis/profile/meaning.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// "note: 3 frames have no symbol [no_symbol]", escaped.
std::string LossLine(const Loss& loss);

// Each type's totals and label keys, and its `sample_limit` heaviest samples.
void DumpText(const Profile& profile, size_t sample_limit, std::ostream& out,
              bool with_lines = false);

void DumpJson(const Profile& profile, std::ostream& out);

// "root;child;leaf value", one line for each distinct stack. See marks.h for what it adds.
void DumpFolded(Profile profile, const TypeChoice& type, std::ostream& out,
                bool with_lines = false);

}  // namespace stackproof
