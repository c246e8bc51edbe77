// What can be told of JSON from its quotes and brackets alone, which takes no memory and works on a
// damaged file too.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stackproof {

// Of the object that starts `json`.
std::vector<std::string_view> TopLevelKeys(std::string_view json);

// A list of very many small items. Parsed, it would take several times its text.
struct LongList {
  size_t ordinal = 0;  // Its place among the lists of the outline.
  std::string_view text;
  std::vector<std::string_view> runs;  // Its items, some thousands at a time.
};

struct JsonOutline {
  std::string text;  // The document, with [0] in place of each long list.
  std::vector<LongList> long_lists;
};

// Nothing if the document is nested beyond the limit, or its brackets do not pair up.
std::optional<JsonOutline> Outline(std::string_view json);

}  // namespace stackproof
