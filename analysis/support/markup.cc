#include "analysis/support/markup.h"

#include <fmt/format.h>

#include <cctype>

#include "analysis/support/text.h"

namespace stackproof {

std::string XmlText(std::string_view text) {
  std::string escaped;
  for (const char c : WithoutControls(text)) {
    const bool is_special = c == '&' || c == '<' || c == '>' || c == '"';
    escaped += is_special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::string MarkdownText(std::string_view text) {
  const std::string plain = WithoutControls(text);
  const auto is_in_word = [&](size_t at) {
    return at < plain.size() && std::isalnum(static_cast<unsigned char>(plain[at])) != 0;
  };
  std::string escaped;
  for (size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    // Within a word, as in most names of scenarios, an underscore is no markup.
    const bool is_markup = c == '_'
                               ? at == 0 || !is_in_word(at - 1) || !is_in_word(at + 1)
                               : std::string_view("\\`*[]<>|&~$").find(c) != std::string_view::npos;
    if (is_markup) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string MarkdownRow(std::span<const std::string> places) {
  return "| " + Join(places, " | ") + " |\n";
}

std::string MarkdownHead(std::span<const std::string> titles) {
  std::string rule = "|";
  for (size_t column = 0; column < titles.size(); ++column) rule += "---|";
  return MarkdownRow(titles) + rule + "\n";
}

std::string UrlText(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(c)) != 0 ||
                          std::string_view("/._-").find(c) != std::string_view::npos;
    escaped += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return escaped;
}

}  // namespace stackproof
