// The JSON files that stackproof leaves in a run's folder, and reads back.
#pragma once

#include <string_view>

#include "analysis/support/error.h"
#include "analysis/support/file.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// Replaces a link of that name, rather than what it leads to.
void ReplaceWithJson(const fs::path& path, const Json& json);

// Nesting deeper than any of our files is an InputError. Other damage is a Json::exception.
Json ParseStoredJson(std::string_view text);

// Gives `read` the file's JSON. Whatever goes wrong is an InputError that names the file.
template <typename Read>
auto WithStoredJson(const fs::path& path, const Read& read) {
  std::error_code error;
  if (fs::is_other(path, error)) Fail("{}: is not a file", path.string());
  const std::string bytes = ReadFile(path);
  return WithContext(path.string(), [&] {
    try {
      return read(ParseStoredJson(bytes));
    } catch (const Json::parse_error& damage) {
      if (bytes.empty()) Fail("is damaged: it is empty");
      Fail("is damaged: it is not JSON from byte {} on", damage.byte);
    } catch (const Json::exception&) {
      Fail("is damaged: a key is missing, or has a value of the wrong type");
    }
  });
}

}  // namespace stackproof
