#include "analysis/support/stored_json.h"

#include <ostream>

#include "analysis/support/error.h"

namespace stackproof {

void ReplaceWithJson(const fs::path& path, const Json& json) {
  WriteFile(Vacated(path), [&](std::ostream& out) { out << Serialize(json) << '\n'; });
}

Json ParseStoredJson(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > 20) Fail("its data is damaged: it nests too deeply");
    return true;
  });
}

}  // namespace stackproof
