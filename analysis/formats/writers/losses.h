// What a conversion loses, for the losses that several targets share.
#pragma once

#include "analysis/formats/writers/writer.h"

namespace stackproof {

// Notes the types, labels, timestamps and files that the source has and the target does not hold.
void NoteWhatIsLeftOut(const Source& source, const Writer& target, Notes& notes);

// Reads the output back. Notes names, types and durations that come back as others, and fails if
// a total does: a file that misleads is worse than none.
void CompareWithOutput(const Source& source, const Writer& target, const std::string& bytes,
                       Notes& notes);

}  // namespace stackproof
