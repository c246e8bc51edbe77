#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/support/error.h"

namespace stackproof {

// Offsets count from the start of the file. Reading past the end of `bytes` is an InputError.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes, size_t offset = 0) : bytes_(bytes), offset_(offset) {}

  size_t offset() const { return offset_; }
  size_t left() const { return offset_ > bytes_.size() ? 0 : bytes_.size() - offset_; }

  std::string_view Bytes(uint64_t count) {
    if (offset_ > bytes_.size() || count > left())
      Fail("the data at offset {} is cut short", offset_);
    offset_ += count;
    return bytes_.substr(offset_ - count, count);
  }

  // A cursor that ends after the next `count` bytes, which this one passes over.
  ByteCursor Part(uint64_t count) {
    Bytes(count);
    return ByteCursor(bytes_.substr(0, offset_), offset_ - count);
  }

  uint64_t LittleEndian(size_t width) {
    uint64_t value = 0;
    const std::string_view bytes = Bytes(width);
    for (size_t i = width; i-- > 0;) value = value << 8U | static_cast<uint8_t>(bytes[i]);
    return value;
  }

 private:
  std::string_view bytes_;
  size_t offset_;
};

}  // namespace stackproof
