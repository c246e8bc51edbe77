// A parsed JSON document whose accessors check types, and name the path of what is wrong.
//
//   const JsonDocument document(bytes);
//   for (const JsonValue& sample : document.root()["samples"].Items()) {
//     const int64_t id = sample["id"].Integer();  // "$.samples[3]: \"id\" is missing"
//   }
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/support/number.h"

namespace stackproof {

struct ParsedJson;

// A view into a document. It may stand for a member that is not there, which fails only when used.
class JsonValue {
 public:
  // False for null and for a missing member.
  explicit operator bool() const;
  bool is_list() const;
  bool is_object() const;
  bool is_text() const;
  bool is_number() const;
  bool is_true() const;

  // `key` must outlive the result.
  JsonValue operator[](std::string_view key) const;
  // A position past the end is missing.
  JsonValue At(size_t position) const;
  // This value, or `other` if only that is there: for keys with an older spelling.
  JsonValue Or(const JsonValue& other) const { return *this || !other ? *this : other; }

  size_t size() const;
  // Never holds all of a long list, unlike At and Items. An item and its text last for its visit.
  void ForEach(const std::function<void(const JsonValue&)>& visit) const;
  std::vector<JsonValue> Items() const;
  std::vector<JsonValue> ItemsOrNone() const;
  // In the order of their keys. The last of two with one key wins, as in JavaScript.
  std::vector<std::pair<std::string_view, JsonValue>> Members() const;

  std::string_view Text() const;
  std::string_view TextOr(std::string_view fallback) const { return *this ? Text() : fallback; }
  Exact Number() const;
  // Decimal text counts too, since many producers quote what a double cannot hold.
  int64_t Integer() const;
  int64_t IntegerOr(int64_t fallback) const { return *this ? Integer() : fallback; }
  int64_t Count() const;
  // The number times `factor`, rounded.
  int64_t Scaled(int64_t factor) const;
  // A position in a table of `size` entries, each of them a `what`.
  size_t Position(size_t size, std::string_view what) const;
  // Text, or an integer as text. Empty if missing.
  std::string Id() const;

  [[noreturn]] void Reject(std::string_view why) const;
  // Runs `body`, and gives this value's path to any InputError that has none.
  void Within(const std::function<void()>& body) const;

 private:
  friend struct ParsedJson;
  // The bytes of a simdjson element, whose header is slow to compile.
  using Node = std::array<uintptr_t, 2>;

  JsonValue(const ParsedJson* tree, Node node) : tree_(tree), node_(node) {}
  JsonValue Missing(std::string_view key) const;
  void Require(bool holds, std::string_view expected) const;
  std::string Path() const;

  const ParsedJson* tree_;
  Node node_;  // If missing, the value that lacks it.
  bool is_missing_ = false;
  std::string_view missing_key_;
};

class JsonDocument {
 public:
  // `json` must outlive it. A syntax error gives its line, counted from `first_line`.
  explicit JsonDocument(std::string_view json, size_t first_line = 1);

  JsonValue root() const;

 private:
  std::shared_ptr<const ParsedJson> tree_;
};

// A line that is missing or no whole number is only unknown: no total depends on it.
int64_t LineOf(const JsonValue& value);

}  // namespace stackproof
