#include "analysis/formats/readers/jfr/chunk.h"

#include <algorithm>
#include <bit>

#include "analysis/formats/readers/common/values.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

using Encoding = JfrClass::Encoding;

constexpr size_t kHeaderSize = 68;
constexpr uint64_t kMetadataRecord = 0;
constexpr uint64_t kPoolRecord = 1;
constexpr int kMaxValueDepth = 16;

void SkipValue(const JfrClass& type, JfrInput& input, int depth);

void SkipField(const JfrClass::Field& field, JfrInput& input, int depth) {
  for (size_t left = field.is_array ? input.Count() : 1; left > 0; --left) {
    if (field.is_pooled) {
      input.Varint();
    } else {
      SkipValue(*field.type, input, depth + 1);
    }
  }
}

// Always takes a byte or more, so no description of types can make it spin.
void SkipValue(const JfrClass& type, JfrInput& input, int depth) {
  switch (type.encoding) {
    case Encoding::kVarint:
      input.Varint();
      return;
    case Encoding::kByte:
    case Encoding::kFloat:
    case Encoding::kDouble:
      input.Bytes(type.encoding == Encoding::kByte ? 1 : type.encoding == Encoding::kFloat ? 4 : 8);
      return;
    case Encoding::kString:
      input.ReadString();
      return;
    case Encoding::kFields:
      if (type.fields.empty() || depth > kMaxValueDepth) {
        Fail("the value at offset {} has a type that is empty or contains itself", input.offset());
      }
      for (const JfrClass::Field& field : type.fields) SkipField(field, input, depth);
  }
}

}  // namespace

const JfrClass::Field* JfrValue::Seek(std::string_view name, JfrInput& input) const {
  for (const JfrClass::Field& field : type_->fields) {
    if (field.name == name) return &field;
    SkipField(field, input, 0);
  }
  return nullptr;
}

JfrValue JfrValue::Take(const JfrClass::Field& field, JfrInput& input) const {
  if (field.is_pooled) return chunk_->Constant(*field.type, input.Varint());
  const JfrValue value(*chunk_, *field.type, input.offset());
  SkipValue(*field.type, input, 0);
  return value;
}

JfrValue JfrValue::operator[](std::string_view field) const {
  if (!*this) return {};
  JfrInput input = chunk_->InputAt(offset_);
  const JfrClass::Field* found = Seek(field, input);
  return found == nullptr || found->is_array ? JfrValue() : Take(*found, input);
}

bool JfrValue::IsNone(std::string_view field) const {
  if (!*this) return false;
  JfrInput input = chunk_->InputAt(offset_);
  const JfrClass::Field* found = Seek(field, input);
  return found != nullptr && found->is_pooled && !found->is_array && input.Varint() == 0;
}

std::vector<JfrValue> JfrValue::Items(std::string_view field) const {
  JfrInput input = chunk_->InputAt(offset_);
  const JfrClass::Field* found = Seek(field, input);
  if (found == nullptr || !found->is_array) Fail("{} has no list \"{}\"", type_->name, field);
  std::vector<JfrValue> items;
  for (size_t left = input.Count(); left > 0; --left) items.push_back(Take(*found, input));
  return items;
}

int64_t JfrValue::Integer() const {
  if (!*this) Fail("a field is missing");
  JfrInput input = chunk_->InputAt(offset_);
  if (type_->encoding == Encoding::kByte) return static_cast<int64_t>(input.BigEndian(1));
  if (type_->encoding != Encoding::kVarint)
    Fail("the value at offset {} is not an integer", offset_);
  const uint64_t value = input.Varint();
  return type_->name == "int" ? static_cast<int32_t>(value) : static_cast<int64_t>(value);
}

double JfrValue::Number() const {
  if (!*this || type_->encoding != Encoding::kFloat) return static_cast<double>(Integer());
  return std::bit_cast<float>(static_cast<uint32_t>(chunk_->InputAt(offset_).BigEndian(4)));
}

std::string JfrValue::Text() const {
  JfrValue value = *this && type_->encoding == Encoding::kFields ? (*this)["string"] : *this;
  for (int hops = 0; value; ++hops) {
    if (value.type_->encoding != Encoding::kString || hops == kMaxValueDepth) {
      Fail("the value at offset {} is not a string", offset_);
    }
    JfrInput::String string = chunk_->InputAt(value.offset_).ReadString();
    if (!string.pool_id) return std::move(string.text);
    value = chunk_->Constant(*value.type_, *string.pool_id);
  }
  return {};
}

JfrChunk::JfrChunk(std::string_view file, size_t start) : first_record_(start + kHeaderSize) {
  JfrInput header(file, start);
  if (header.Bytes(kJfrMagic.size()) != kJfrMagic) Fail("it does not start with FLR");
  const uint64_t major = header.BigEndian(2);
  const uint64_t minor = header.BigEndian(2);
  if (major != 1 && major != 2)
    Fail("it has version {}.{}; stackproof reads 1 and 2", major, minor);
  const uint64_t size = header.BigEndian(8);
  const uint64_t last_pool = header.BigEndian(8);
  const uint64_t metadata = header.BigEndian(8);
  for (int64_t* field : {&start_ns_, &duration_ns_, &start_ticks_, &ticks_per_second_}) {
    *field = static_cast<int64_t>(header.BigEndian(8));
  }
  if (last_pool == 0 || metadata == 0) Fail("it is unfinished: the recording was not stopped");
  if (size > file.size() - start)
    Fail("cut short: it has {} of its {} bytes", file.size() - start, size);
  if (metadata < kHeaderSize || metadata >= size || ticks_per_second_ <= 0 || duration_ns_ < 0) {
    Fail("its header is damaged");
  }
  bytes_ = file.substr(0, start + size);

  WithContext(fmt::format("metadata at offset {}", start + metadata), [&] {
    Record record = RecordAt(start + metadata);
    if (record.type != kMetadataRecord) Fail("the record is of type {}", record.type);
    classes_ = ReadJfrMetadata(record.body);
  });
  for (size_t offset = first_record_; offset < end();) {
    const Record record = RecordAt(offset);
    if (record.type == kPoolRecord) {
      WithContext(fmt::format("constants at offset {}", offset), [&] { ReadPools(record.body); });
    }
    offset = record.end;
  }
}

JfrChunk::Record JfrChunk::RecordAt(size_t offset) const {
  JfrInput input = InputAt(offset);
  const uint64_t size = input.Varint();
  const uint64_t type = input.Varint();
  if (size < input.offset() - offset || size > end() - offset) {
    Fail("the record at offset {} has the impossible size {}", offset, size);
  }
  return {type, JfrInput(bytes_.substr(0, offset + size), input.offset()), offset + size};
}

void JfrChunk::ReadPools(JfrInput input) {
  for (int i = 0; i < 3; ++i) input.Varint();  // Start, duration, and the way to the one before.
  input.Bytes(1);
  for (size_t pools = input.Count(); pools > 0; --pools) {
    const uint64_t type_id = input.Varint();
    const JfrClass* type = FindClass(type_id);
    if (type == nullptr) Fail("a pool has the undeclared type {}", type_id);
    auto& offsets = constants_[type_id];
    for (size_t entries = input.Count(); entries > 0; --entries) {
      const uint64_t id = input.Varint();
      offsets[id] = input.offset();
      SkipValue(*type, input, 0);
    }
  }
}

int64_t JfrChunk::Nanos(int64_t ticks) const {
  return CheckedRound(static_cast<Real>(ticks) * kNanosPerSecond /
                      static_cast<Real>(ticks_per_second_));
}

int64_t JfrChunk::UnixNanos(int64_t ticks) const {
  return CheckedAdd(start_ns_, Nanos(CheckedSubtract(ticks, start_ticks_)));
}

const JfrClass* JfrChunk::FindClass(uint64_t id) const {
  const auto found = classes_.find(id);
  return found == classes_.end() ? nullptr : &found->second;
}

bool JfrChunk::HasClassIn(std::string_view package) const {
  return std::ranges::any_of(
      classes_, [&](const auto& entry) { return entry.second.name.starts_with(package); });
}

JfrValue JfrChunk::Constant(const JfrClass& type, uint64_t id) const {
  const auto pool = constants_.find(type.id);
  if (pool == constants_.end()) return {};
  const auto found = pool->second.find(id);
  return found == pool->second.end() ? JfrValue() : JfrValue(*this, type, found->second);
}

void JfrChunk::ForEachEvent(const std::function<void(const JfrValue&)>& visit) const {
  for (size_t offset = first_record_; offset < end();) {
    const Record record = RecordAt(offset);
    try {
      if (record.type != kMetadataRecord && record.type != kPoolRecord) {
        const JfrClass* type = FindClass(record.type);
        if (type == nullptr) Fail("it has the undeclared type {}", record.type);
        visit(JfrValue(*this, *type, record.body.offset()));
      }
    } catch (const InputError& error) {
      Fail("event at offset {}: {}", offset, error.what());
    }
    offset = record.end;
  }
}

}  // namespace stackproof
