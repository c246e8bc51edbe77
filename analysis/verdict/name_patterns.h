// Which names of a stack a regex depends on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stackproof {

// With this many stacks, it pays to find the names that no regex depends on, and leave them out.
inline constexpr size_t kLeastStacksToShorten = 200;

// For `^main;.*route_\d;.*leaf$`, this is the one pattern `route_\d`. Call a name idle if none of
// the patterns is found in it, it is neither first nor last in its stack, it is not empty, and it
// has no `;` or line feed. Idle names in a row can be replaced by any one idle name, and that
// never changes whether `regex` is found in the stack's text.
//
// Nothing if any name may matter, or the regex is too clever to tell.
std::optional<std::vector<std::string>> NamePatternsOf(std::string_view regex);

}  // namespace stackproof
