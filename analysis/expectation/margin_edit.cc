#include "analysis/expectation/margin_edit.h"

#include <algorithm>
#include <map>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/json_tree.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

// In the decoded text.
struct Replacement {
  size_t from;
  size_t to;
  std::string text;
};

using ObjectsByPath = std::map<std::string, const JsonNode*>;

// Of two keys of one name the parser takes the later, and so does this.
void IndexObjects(const JsonNode& node, ObjectsByPath& objects) {
  if (node.kind == JsonNode::Kind::kObject) objects[node.place.path] = &node;
  for (const JsonNode& child : node.children) IndexObjects(child, objects);
}

Replacement Locate(const MarginEdit& edit, const JsonNode& object, std::string_view text) {
  const std::string number = fmt::format("{}", static_cast<double>(edit.margin));
  const JsonNode* old = nullptr;
  for (const JsonNode& member : object.children) {
    if (ToLower(member.key) == edit.key) old = &member;
  }
  if (old != nullptr) {  // A number or a null, which the parser may have read one character past.
    const size_t from = text.find_first_not_of(kSpace, text.rfind(':', old->last_offset) + 1);
    return {from, text.find_first_of(" \t\r\n,}", from), number};
  }
  const size_t inside = object.first_offset + 1;
  const std::string_view lead =
      text.substr(inside, text.find_first_not_of(kSpace, inside) - inside);
  const size_t end = text.find_last_not_of(kSpace, object.last_offset - 1) + 1;
  return {end, end,
          fmt::format(",{}\"{}\": {}", lead.find('\n') == std::string_view::npos ? " " : lead,
                      edit.key, number)};
}

}  // namespace

std::string EditMargins(const std::string& bytes, std::span<const MarginEdit> edits) {
  const std::string text = DecodeText(bytes);
  const JsonNode root = ParseJsonTree(bytes);
  ObjectsByPath objects;
  IndexObjects(root, objects);
  std::vector<Replacement> replacements;
  for (const MarginEdit& edit : edits) {
    const auto found = objects.find(edit.path);
    if (found == objects.end()) Fail("{} is no longer there", edit.path);
    replacements.push_back(Locate(edit, *found->second, text));
  }
  std::ranges::sort(replacements, {}, &Replacement::from);
  std::string edited;
  size_t copied = 0;
  for (const Replacement& replacement : replacements) {
    edited += text.substr(copied, replacement.from - copied) + replacement.text;
    copied = replacement.to;
  }
  return EncodeLike(edited + text.substr(copied), bytes);
}

}  // namespace stackproof
