#pragma once

#include <string>
#include <string_view>

#include "analysis/support/text.h"

namespace stackproof {

// Users' text, as one line in which nothing is markup.
inline std::string MarkdownText(std::string_view text) {
  std::string escaped;
  for (const char c : WithoutControls(text)) {
    if (std::string_view("\\`*[]<>|&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace stackproof
