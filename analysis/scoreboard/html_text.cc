#include "analysis/scoreboard/html_text.h"

#include <fmt/format.h>

#include "analysis/support/text.h"

namespace stackproof {

std::string HtmlText(std::string_view text) {
  std::string escaped;
  for (const char c : WithoutControls(text)) {
    const bool is_special = c == '&' || c == '<' || c == '>' || c == '"';
    escaped += is_special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

}  // namespace stackproof
