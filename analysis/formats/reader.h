// What a reader provides. A new format is one file in readers/ and one row in table.cc.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

// A file's bytes, decompressed and with UTF-16 decoded, and the facts that most formats ask for.
class Content {
 public:
  explicit Content(std::string_view bytes);

  std::string_view bytes() const { return bytes_; }
  // True if the start of the file has no control characters.
  bool is_text() const { return is_text_; }
  // True if the file starts as a JSON object.
  bool is_json() const { return !json_keys_.empty() || is_empty_object_; }
  // True if that object has this key at its top level. The JSON may still be damaged.
  bool HasJsonKey(std::string_view key) const;

 private:
  std::string_view bytes_;
  bool is_text_;
  bool is_empty_object_ = false;
  std::vector<std::string_view> json_keys_;
};

// Hands a file to its argument, a piece at a time.
using Pieces = std::function<void(const std::function<void(std::string_view)>&)>;

struct Reader {
  std::string_view name;
  // "Is this meant to be my format?" A damaged file should still get a yes, and so my error.
  bool (*looks_like)(const Content&);
  // One profile for each record of the file. Throws InputError, with an offset or a line.
  std::vector<Profile> (*read)(const Content&);
  // For text that is far longer than its profile: `read`, without holding the file. `looks_like`
  // must then know the format by a file's start.
  std::vector<Profile> (*read_pieces)(const Pieces&) = nullptr;
};

// The result of `read` for a format that has a single record.
inline std::vector<Profile> OneRecord(Profile profile) {
  std::vector<Profile> records;
  records.push_back(std::move(profile));
  return records;
}

}  // namespace stackproof
