// The JSON files that stackproof leaves in a run's folder, and reads back.
#pragma once

#include <string_view>

#include "analysis/support/file.h"
#include "analysis/support/json_output.h"

namespace stackproof {

// Replaces a link of that name, rather than what it leads to.
void ReplaceWithJson(const fs::path& path, const Json& json);

// Nesting deeper than any of our files is an InputError. Other damage is a Json::exception.
Json ParseStoredJson(std::string_view text);

}  // namespace stackproof
