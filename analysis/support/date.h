#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stackproof {

// Unix nanoseconds.
std::optional<int64_t> ParseRfc3339(std::string_view text);

}  // namespace stackproof
