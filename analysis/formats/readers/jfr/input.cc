#include "analysis/formats/readers/jfr/input.h"

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

enum StringTag : uint8_t { kNull, kEmpty, kPooled, kUtf8, kUtf16, kLatin1 };

// Java allows half a surrogate pair in a string, which no decoder takes.
std::string FromUtf16(const std::u16string& units) {
  const auto is_high = [&](size_t i) { return i < units.size() && units[i] >> 10U == 0x36; };
  const auto is_low = [&](size_t i) { return i < units.size() && units[i] >> 10U == 0x37; };
  std::string bytes = "\xFE\xFF";
  for (size_t i = 0; i < units.size(); ++i) {
    const bool is_alone = (is_high(i) && !is_low(i + 1)) || (is_low(i) && !is_high(i - 1));
    const unsigned unit = is_alone ? u'\uFFFD' : units[i];
    bytes += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
  }
  return DecodeText(std::move(bytes));
}

}  // namespace

uint64_t JfrInput::BigEndian(size_t width) {
  uint64_t value = 0;
  for (const char c : Bytes(width)) value = value << 8U | static_cast<uint8_t>(c);
  return value;
}

uint64_t JfrInput::Varint() {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 56; shift += 7) {
    const uint64_t byte = BigEndian(1);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return value;
  }
  return value | BigEndian(1) << 56U;  // Unlike protobuf's, the ninth byte gives all its bits.
}

size_t JfrInput::Count() {
  const size_t start = offset();
  const uint64_t count = Varint();
  if (count > left()) Fail("the count at offset {} is too large: {}", start, count);
  return count;
}

JfrInput::String JfrInput::ReadString() {
  const uint64_t tag = BigEndian(1);
  if (tag == kNull || tag == kEmpty) return {};
  if (tag == kPooled) return {.pool_id = Varint()};
  if (tag == kUtf8) return {std::string(Bytes(Count()))};
  if (tag != kUtf16 && tag != kLatin1)
    Fail("the string at offset {} has the tag {}", offset() - 1, tag);
  std::u16string units(Count(), 0);
  bool is_ascii = true;
  for (char16_t& unit : units) {
    unit = static_cast<char16_t>(tag == kUtf16 ? Varint() : BigEndian(1));
    is_ascii &= unit < 0x80;
  }
  return {is_ascii ? std::string(units.begin(), units.end()) : FromUtf16(units)};
}

}  // namespace stackproof
