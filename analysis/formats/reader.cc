#include "analysis/formats/reader.h"

#include <algorithm>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool StartsAsText(std::string_view bytes) {
  return std::ranges::none_of(bytes.substr(0, 512), [](unsigned char c) {
    return c < 0x20 && c != '\t' && c != '\n' && c != '\r' && c != '\x1b';
  });
}

// The position of the quote that ends the string opened at `open`, or npos.
size_t EndOfString(std::string_view json, size_t open) {
  for (size_t i = open + 1; i < json.size(); ++i) {
    if (json[i] == '"') return i;
    if (json[i] == '\\') ++i;
  }
  return std::string_view::npos;
}

// Only follows quotes and brackets. A parser would be slower, and would give up on a damaged file
// before we know whose error to show.
std::vector<std::string_view> TopLevelKeys(std::string_view json) {
  std::vector<std::string_view> keys;
  size_t depth = 0;
  bool expects_key = true;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '"') {
      const size_t end = EndOfString(json, i);
      if (end == std::string_view::npos) break;
      if (depth == 1 && expects_key) keys.push_back(json.substr(i + 1, end - i - 1));
      expects_key = false;
      i = end;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      if (--depth == 0) break;
    } else if (c == ',') {
      expects_key = depth == 1;
    }
  }
  return keys;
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
