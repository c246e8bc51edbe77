// Cursors for line-based formats. Each removes what it returns from the front of its argument.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {

// Without its LF or CRLF.
inline std::string_view TakeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// The next line that is neither blank nor a # comment; empty at the end.
inline std::string_view TakeContentLine(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view line = TakeLine(text);
    if (!Trim(line).empty() && !line.starts_with('#')) return line;
  }
  return {};
}

// Empty at the end.
inline std::string_view TakeWord(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

inline bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

[[noreturn]] inline void FailExpecting(std::string_view expected, std::string_view found) {
  Fail("expected {}, found \"{}\"", expected, Printable(Trim(found).substr(0, 80)));
}

inline int64_t RequireInteger(std::string_view text) {
  const auto number = ParseInteger<int64_t>(text);
  if (!number) FailExpecting("a 64-bit number", text);
  return *number;
}

}  // namespace stackproof
