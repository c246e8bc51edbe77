#include "analysis/formats/reader.h"

#include <algorithm>

#include "analysis/formats/readers/common/json_scan.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool StartsAsText(std::string_view bytes) {
  return std::ranges::none_of(bytes.substr(0, 512), [](unsigned char c) {
    return c < 0x20 && c != '\t' && c != '\n' && c != '\r' && c != '\x1b';
  });
}

}  // namespace

Content::Content(std::string_view bytes) : bytes_(bytes), is_text_(StartsAsText(bytes)) {
  const std::string_view text = Trim(bytes);
  if (!is_text_ || !text.starts_with('{')) return;
  const std::string_view inside = Trim(text.substr(1));
  is_empty_object_ = inside.starts_with('}');
  if (inside.starts_with('"')) json_keys_ = TopLevelKeys(text);
}

bool Content::HasJsonKey(std::string_view key) const {
  return std::ranges::find(json_keys_, key) != json_keys_.end();
}

}  // namespace stackproof
