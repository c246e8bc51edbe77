// JSON that people write by hand: every value knows its line, and every key is accounted for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/support/json_events.h"
#include "analysis/support/number.h"

namespace stackproof {

struct Place {
  size_t line = 0;
  std::string path;  // "stacks[0].stack-content[1]"

  // "line 7: stacks[0].stack-content[1]"
  std::string Describe() const;
};

struct Warning {
  Place place;
  std::string message;
  bool operator==(const Warning& other) const {
    return place.path == other.place.path && message == other.message;
  }
};

struct JsonNode {
  enum class Kind : uint8_t { kScalar, kArray, kObject };

  Kind kind = Kind::kScalar;
  Place place;
  std::string key;  // Within an object.
  JsonScalar scalar;
  std::vector<JsonNode> children;
  // In the decoded text: the brackets of a list or an object, and about the end of a scalar.
  size_t first_offset = 0;
  size_t last_offset = 0;

  // Each is an InputError, with the place, for a value of another kind.
  bool AsBool() const;
  Exact AsNumber() const;
  uint64_t AsCount() const;
  const std::string& AsString() const;
  std::vector<std::string> AsStrings() const;
  const std::vector<JsonNode>& AsArray() const;
  const std::vector<JsonNode>& AsObject() const;

  [[noreturn]] void Refuse(std::string_view cause) const;
};

// Takes UTF-8 or UTF-16, with or without a byte order mark.
JsonNode ParseJsonTree(std::string bytes);

// True for the keys that are free text wherever they stand.
bool IsCommentKey(std::string_view key);

// Reads an object's keys, and warns of those that nobody asked for. A null counts as absent.
class ObjectReader {
 public:
  ObjectReader(const JsonNode& object, std::vector<Warning>& warnings);

  // `key` must outlive the reader.
  const JsonNode* Find(std::string_view key);
  std::optional<bool> Bool(std::string_view key);
  std::optional<Exact> Number(std::string_view key);
  std::optional<uint64_t> Count(std::string_view key);
  std::string String(std::string_view key);
  std::vector<std::string> Strings(std::string_view key);

  // Call it after asking for every key that is allowed.
  void WarnOfUnknownKeys();

 private:
  const JsonNode& object_;
  std::vector<Warning>& warnings_;
  std::vector<std::string_view> known_;
};

}  // namespace stackproof
