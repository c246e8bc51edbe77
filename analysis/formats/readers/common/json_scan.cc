#include "analysis/formats/readers/common/json_scan.h"

#include "analysis/support/limits.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr size_t kRunBytes = size_t{1} << 16;
constexpr size_t kLongBytes = 4 * kRunBytes;

// The position of the quote that ends the string opened at `open`, or npos.
size_t EndOfString(std::string_view json, size_t open) {
  size_t quote = open;
  while ((quote = json.find('"', quote + 1)) != std::string_view::npos) {
    const size_t backslashes = quote - 1 - json.find_last_not_of('\\', quote - 1);
    if (backslashes % 2 == 0) break;
  }
  return quote;
}

// A list or an object whose end is still to come.
struct Open {
  size_t start;
  size_t run_start;
  size_t ordinal;
  bool has_long_item = false;
  std::vector<std::string_view> runs;
};

}  // namespace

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

std::optional<JsonOutline> Outline(std::string_view json) {
  const uint64_t deepest = ValueOf(Limit::kNesting);
  JsonOutline outline;
  std::vector<Open> open;
  size_t lists = 0;
  size_t copied = 0;
  // An empty run would hide a stray comma.
  const auto end_run = [&](size_t at) {
    Open& last = open.back();
    last.runs.push_back(json.substr(last.run_start, at - last.run_start));
    last.run_start = at + 1;
    last.has_long_item |= Trim(last.runs.back()).empty();
  };
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '"') {
      i = EndOfString(json, i);
      if (i == std::string_view::npos) return std::nullopt;
    } else if (c == ',') {
      if (!open.empty() && i - open.back().run_start >= kRunBytes) end_run(i);
    } else if (c == '[' || c == '{') {
      if (open.size() == deepest) return std::nullopt;
      open.push_back({.start = i, .run_start = i + 1, .ordinal = c == '[' ? lists++ : 0});
    } else if (c == ']' || c == '}') {
      if (open.empty()) return std::nullopt;
      Open& last = open.back();
      const bool is_long = i - last.start >= kLongBytes;
      if (is_long) end_run(i);
      if (is_long && !last.has_long_item && c == ']' && json[last.start] == '[') {
        outline.text.append(json.substr(copied, last.start - copied)).append("[0]");
        copied = i + 1;
        outline.long_lists.push_back(
            {last.ordinal, json.substr(last.start, copied - last.start), std::move(last.runs)});
        lists = last.ordinal + 1;
      }
      open.pop_back();
      if (is_long && !open.empty()) open.back().has_long_item = true;
    }
  }
  if (!open.empty()) return std::nullopt;
  outline.text += json.substr(copied);
  return outline;
}

}  // namespace stackproof
