// Walks the fields of a protobuf message without decoding them, so that a reader can hand large
// repeated fields to the generated code one element at a time.
#pragma once

#include <google/protobuf/message.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/support/error.h"

namespace stackproof {

enum class WireType : uint8_t { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

// Part of a file, which remembers where it starts so that errors can give an offset.
struct Slice {
  std::string_view bytes;
  size_t offset = 0;
};

struct WireField {
  int number = 0;
  WireType type = WireType::kVarint;
  uint64_t scalar = 0;  // For every type but kBytes.
  Slice payload;        // For kBytes; the offset is set for all.

  // These fail if the field has another wire type.
  uint64_t Varint() const { return As(WireType::kVarint).scalar; }
  const Slice& Bytes() const { return As(WireType::kBytes).payload; }

  // Visits the numbers of a repeated field, packed or not.
  template <typename Visit>
  [[gnu::always_inline]] inline void ForEachVarint(const Visit& visit) const;

 private:
  const WireField& As(WireType wanted) const {
    if (type != wanted) FailAs(number, payload.offset, type, wanted);
    return *this;
  }
  // These take copies, so that a field can stay in registers.
  [[noreturn]] static void FailAs(int number, size_t offset, WireType type, WireType wanted);
  [[noreturn]] static void FailInList(size_t offset);
};

// Takes a varint off the front. Here rather than protobuf's, whose set-up costs more than most
// fields do.
[[gnu::always_inline]] inline bool TakeVarint(std::string_view& bytes, uint64_t& value) {
  if (!bytes.empty() && static_cast<uint8_t>(bytes.front()) < 0x80) {
    value = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    return true;
  }
  value = 0;
  for (size_t i = 0; i < bytes.size() && i < 10; ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    value |= uint64_t{byte & 0x7FU} << (7 * i);
    if (byte < 0x80) {
      bytes.remove_prefix(i + 1);
      return true;
    }
  }
  return false;
}

[[gnu::always_inline]] inline bool TakeLittleEndian(std::string_view& bytes, size_t size,
                                                    uint64_t& value) {
  if (bytes.size() < size) return false;
  value = 0;
  for (size_t i = 0; i < size; ++i) value |= uint64_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
  bytes.remove_prefix(size);
  return true;
}

template <typename Visit>
inline void WireField::ForEachVarint(const Visit& visit) const {
  if (type == WireType::kVarint) return visit(scalar);
  uint64_t value = 0;
  for (std::string_view rest = Bytes().bytes; !rest.empty(); visit(value)) {
    if (!TakeVarint(rest, value)) FailInList(payload.offset);
  }
}

class FieldReader {
 public:
  explicit FieldReader(const Slice& message) : rest_(message) {}

  // Nothing at the end of the message. Damage is an InputError.
  // A call would hand each field over through memory, which takes longer than reading it.
  [[gnu::always_inline]] std::optional<WireField> Next() {
    if (rest_.bytes.empty()) return std::nullopt;
    const size_t offset = rest_.offset;
    WireField field;
    const Status status = Read(field);
    if (status != Status::kOk) FailAt(offset, status, field.payload.bytes.size(), field.scalar);
    return field;
  }
  // For recognizing formats: damage ends the message, and a payload may be cut short.
  std::optional<WireField> NextLeniently();

 private:
  enum class Status : uint8_t { kOk, kCutShort, kInvalid };
  [[noreturn]] static void FailAt(size_t offset, Status status, size_t size, uint64_t full_size);

  [[gnu::always_inline]] Status Read(WireField& field) {
    std::string_view in = rest_.bytes;
    uint64_t tag = 0;
    if (!TakeVarint(in, tag) || tag < 8 || tag > UINT32_MAX) return Status::kInvalid;
    field.number = static_cast<int>(tag >> 3U);
    field.type = static_cast<WireType>(tag & 7U);
    bool valid = false;
    if (field.type == WireType::kVarint || field.type == WireType::kBytes) {
      valid = TakeVarint(in, field.scalar);
    } else if (field.type == WireType::kFixed64 || field.type == WireType::kFixed32) {
      valid = TakeLittleEndian(in, field.type == WireType::kFixed64 ? 8 : 4, field.scalar);
    }
    if (!valid) return Status::kInvalid;

    const size_t offset = rest_.offset + rest_.bytes.size() - in.size();
    const uint64_t length = field.type == WireType::kBytes ? field.scalar : 0;
    const bool is_whole = length <= in.size();
    const size_t size = is_whole ? length : in.size();
    field.payload = {in.substr(0, size), offset};
    in.remove_prefix(size);
    rest_ = {in, offset + size};
    return is_whole ? Status::kOk : Status::kCutShort;
  }

  Slice rest_;
};

// The payloads of a repeated field of messages or strings.
std::vector<Slice> FieldsOf(const Slice& message, int number);

// The message less one field, so that the rest can be decoded without it.
std::string WithoutField(const Slice& message, int number);

// Parses with the generated code. Unlike that, refuses a known field of the wrong wire type, which
// protobuf would set aside as unknown.
void Decode(const Slice& slice, google::protobuf::Message& message);

// Runs `body`, and puts "WHAT at offset N: " before any InputError.
template <typename Body>
void AtOffset(std::string_view what, const Slice& slice, const Body& body) {
  try {
    body();
  } catch (const InputError& error) {
    Fail("{} at offset {}: {}", what, slice.offset, error.what());
  }
}

}  // namespace stackproof
