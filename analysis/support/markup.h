// Users' text, as one line in which nothing is markup.
#pragma once

#include <string>
#include <string_view>

namespace stackproof {

// For an element, or a quoted attribute.
std::string XmlText(std::string_view text);
std::string MarkdownText(std::string_view text);
// For the path of a link.
std::string UrlText(std::string_view text);

}  // namespace stackproof
