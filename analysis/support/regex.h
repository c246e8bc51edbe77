// Users' regular expressions: RE2 syntax, searched unanchored.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace stackproof {

class Regex {
 public:
  // A bad pattern is an InputError that quotes it.
  explicit Regex(std::string_view pattern);

  bool FoundIn(std::string_view text) const;
  bool MatchesAllOf(std::string_view text) const;
  // `form` with each \1, \2, ... replaced by that group. Nothing if the pattern is not found.
  std::optional<std::string> Extract(std::string_view text, const std::string& form) const;
  bool HasGroupsOf(const std::string& form) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

// Fails as Regex does, but spares plain literals the compilation.
void CheckRegex(std::string_view pattern);

// A pattern that matches `text`, with only the characters escaped that must be.
std::string EscapeRegex(std::string_view text);

// For a pattern of the form ^escaped$, the one text that it matches.
std::optional<std::string> ExactTextOf(std::string_view pattern);

// True if a $ or ^ stands where it rules out every match, as in Java's "Outer$Inner" unescaped.
bool HasAnchorInside(std::string_view pattern);

// The literal text with which every match must start the subject, or end it. Empty if the pattern
// is not anchored there, or is too clever to tell.
std::string RequiredPrefix(std::string_view pattern);
std::string RequiredSuffix(std::string_view pattern);

}  // namespace stackproof
