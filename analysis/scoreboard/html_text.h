#pragma once

#include <string>
#include <string_view>

namespace stackproof {

// Text that stays text, in an element or a quoted attribute.
std::string HtmlText(std::string_view text);

}  // namespace stackproof
