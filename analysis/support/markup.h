// Users' text, as one line in which nothing is markup.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace stackproof {

// For an element, or a quoted attribute.
std::string XmlText(std::string_view text);
std::string MarkdownText(std::string_view text);
// Lines of a table, from places that are already Markdown. The head has its rule below it.
std::string MarkdownRow(std::span<const std::string> places);
std::string MarkdownHead(std::span<const std::string> titles);
// For the path of a link.
std::string UrlText(std::string_view text);

}  // namespace stackproof
