#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/formats/readers/common/byte_cursor.h"

namespace stackproof {

// A cursor over JFR's encodings.
class JfrInput : public ByteCursor {
 public:
  JfrInput(std::string_view bytes, size_t offset) : ByteCursor(bytes, offset) {}

  uint64_t BigEndian(size_t width);
  uint64_t Varint();
  // Of items that take a byte or more each, so that it is safe to allocate.
  size_t Count();

  struct String {
    std::string text;
    std::optional<uint64_t> pool_id;  // If set, the text is in the pool of strings.
  };
  String ReadString();
};

}  // namespace stackproof
