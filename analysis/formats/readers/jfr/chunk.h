// A self-contained chunk of a recording: its types, constants and events. Values are not decoded
// until they are asked for.
//
//   chunk.ForEachEvent([](const JfrValue& event) { event["eventThread"]["javaName"].Text(); });
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/formats/readers/jfr/metadata.h"

namespace stackproof {

inline constexpr std::string_view kJfrMagic("FLR\0", 4);

class JfrChunk;

// Null for a field that its type lacks, and for a constant that is not in the pool.
class JfrValue {
 public:
  JfrValue() = default;
  JfrValue(const JfrChunk& chunk, const JfrClass& type, size_t offset)
      : chunk_(&chunk), type_(&type), offset_(offset) {}

  explicit operator bool() const { return type_ != nullptr; }
  const JfrClass& type() const { return *type_; }
  // Tells the values of a file apart; 0 for null.
  size_t offset() const { return offset_; }

  JfrValue operator[](std::string_view field) const;
  // Whether the field refers to the constant 0, which is how a recorder says "none".
  bool IsNone(std::string_view field) const;
  std::vector<JfrValue> Items(std::string_view field) const;
  // An InputError for null.
  int64_t Integer() const;
  // The same, but it may be a float.
  double Number() const;
  // Of a string or a symbol; empty for null.
  std::string Text() const;

 private:
  // Leaves `input` at the field.
  const JfrClass::Field* Seek(std::string_view name, JfrInput& input) const;
  JfrValue Take(const JfrClass::Field& field, JfrInput& input) const;

  const JfrChunk* chunk_ = nullptr;
  const JfrClass* type_ = nullptr;
  size_t offset_ = 0;
};

class JfrChunk {
 public:
  JfrChunk(std::string_view file, size_t start);
  JfrChunk(const JfrChunk&) = delete;
  JfrChunk& operator=(const JfrChunk&) = delete;

  size_t end() const { return bytes_.size(); }
  int64_t start_ns() const { return start_ns_; }
  int64_t duration_ns() const { return duration_ns_; }
  int64_t Nanos(int64_t ticks) const;
  int64_t UnixNanos(int64_t ticks) const;

  // Null if the chunk has no such type.
  const JfrClass* FindClass(uint64_t id) const;
  bool HasClassIn(std::string_view package) const;
  JfrValue Constant(const JfrClass& type, uint64_t id) const;
  JfrInput InputAt(size_t offset) const { return {bytes_, offset}; }

  // In the order of the file, which is not that of time. Errors gain the event's offset.
  void ForEachEvent(const std::function<void(const JfrValue&)>& visit) const;

 private:
  struct Record {
    uint64_t type;
    JfrInput body;
    size_t end;
  };
  Record RecordAt(size_t offset) const;
  void ReadPools(JfrInput input);

  std::string_view bytes_;  // From the start of the file to the end of the chunk.
  size_t first_record_ = 0;
  int64_t start_ns_ = 0;
  int64_t duration_ns_ = 0;
  int64_t start_ticks_ = 0;
  int64_t ticks_per_second_ = 0;
  JfrClasses classes_;
  std::map<uint64_t, std::unordered_map<uint64_t, size_t>> constants_;  // Offsets by type and id.
};

}  // namespace stackproof
