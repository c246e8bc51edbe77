// JSON that people write by hand: every value knows its line, and every key is accounted for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/support/error.h"
#include "analysis/support/file.h"
#include "analysis/support/json_events.h"
#include "analysis/support/number.h"
#include "analysis/support/warning.h"

namespace stackproof {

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

  bool is_number() const {
    return std::holds_alternative<uint64_t>(scalar) || std::holds_alternative<int64_t>(scalar) ||
           std::holds_alternative<double>(scalar);
  }

  // Each is an InputError, with the place, for a value of another kind.
  bool AsBool() const;
  Exact AsNumber() const;
  uint64_t AsCount() const;
  const std::string& AsString() const;
  std::vector<std::string> AsStrings() const;
  const std::vector<JsonNode>& AsArray() const;
  const std::vector<JsonNode>& AsObject() const;
  // Of an object whose keys are names: without its free text. A name that is given twice is
  // refused.
  std::vector<const JsonNode*> Members() const;

  [[noreturn]] void Refuse(std::string_view cause) const;
};

// Takes UTF-8 or UTF-16, with or without a byte order mark.
JsonNode ParseJsonTree(std::string bytes);

// Gives `read` the file's tree. Whatever goes wrong is an InputError that names the file.
template <typename Read>
auto WithJsonFile(const fs::path& path, const Read& read) {
  std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] { return read(ParseJsonTree(std::move(bytes))); });
}

// The place of `word` among the known ones. Any other is refused at `node`, with the nearest.
size_t RequireKnown(const JsonNode& node, std::string_view word, std::string_view what,
                    const std::vector<std::string>& known);
// A list of such words. Empty if there is no list.
std::vector<std::string> ReadKnownWords(const JsonNode* list, std::string_view what,
                                        const std::vector<std::string>& known);

// True for the keys that are free text: "note", "comment", and those that start with _ or $.
bool IsCommentKey(std::string_view key);

// Fails with the first doubt, for a file that has no assertions to leave unjudged.
void RefuseDoubts(std::vector<Warning> warnings);
// The same for any warning, where one may hide a cell.
void RefuseWarnings(const std::vector<Warning>& warnings);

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
