// Shorthands for the tests of readers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/testing/profiles.h"

namespace stackproof {

// The message with which these bytes are refused, or "no error".
inline std::string ReadError(const std::string& bytes, std::string_view format = {}) {
  return ErrorOf([&] { ReadBytes(bytes, format); });
}

inline std::vector<std::string> LossLines(const Profile& profile) {
  std::vector<std::string> lines;
  lines.reserve(profile.losses.size());
  for (const Loss& loss : profile.losses) lines.push_back(loss.Describe());
  return lines;
}

// The kinds of its losses, apart from frames without a symbol.
inline std::vector<std::string_view> LossNames(const Profile& profile) {
  std::vector<std::string_view> names;
  for (const Loss& loss : profile.losses) {
    if (loss.kind.name != loss::kNoSymbol.name) names.push_back(loss.kind.name);
  }
  return names;
}

// A fixture with its first `from` changed. Throws if there is none.
inline std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace stackproof
