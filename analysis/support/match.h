// RE2's matching for a std::string_view. RE2 takes Abseil's string view, and some systems, such as
// Debian 13, build that as a type of its own. Users' patterns go through regex.h.
#pragma once

#include <re2/re2.h>

#include <string_view>

namespace stackproof {

inline re2::StringPiece AsPiece(std::string_view text) { return {text.data(), text.size()}; }

template <typename... Captures>
bool FullMatch(std::string_view text, const RE2& pattern, const Captures&... captures) {
  return RE2::FullMatch(AsPiece(text), pattern, captures...);
}

template <typename... Captures>
bool PartialMatch(std::string_view text, const RE2& pattern, const Captures&... captures) {
  return RE2::PartialMatch(AsPiece(text), pattern, captures...);
}

}  // namespace stackproof
