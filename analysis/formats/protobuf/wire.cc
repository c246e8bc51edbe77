#include "analysis/formats/protobuf/wire.h"

#include <climits>
#include <vector>

namespace stackproof {
namespace {

namespace pb = google::protobuf;

// Protobuf limits the nesting of what it has parsed, and so the depth of this recursion.
void RefuseMistypedFields(const pb::Message& message) {
  const pb::Descriptor* type = message.GetDescriptor();
  const pb::Reflection* reflection = message.GetReflection();
  const pb::UnknownFieldSet& unknown = reflection->GetUnknownFields(message);
  for (int i = 0; i < unknown.field_count(); ++i) {
    if (const auto* field = type->FindFieldByNumber(unknown.field(i).number())) {
      Fail("{}.{} has the wrong wire type", type->name(), field->name());
    }
  }
  for (int i = 0; i < type->field_count(); ++i) {
    const pb::FieldDescriptor* field = type->field(i);
    if (field->cpp_type() != pb::FieldDescriptor::CPPTYPE_MESSAGE) continue;
    if (field->is_repeated()) {
      for (int j = 0, size = reflection->FieldSize(message, field); j < size; ++j) {
        RefuseMistypedFields(reflection->GetRepeatedMessage(message, field, j));
      }
    } else if (reflection->HasField(message, field)) {
      RefuseMistypedFields(reflection->GetMessage(message, field));
    }
  }
}

}  // namespace

void WireField::FailAs(int number, size_t offset, WireType type, WireType wanted) {
  Fail("field {} at offset {} has wire type {}, not {}", number, offset, static_cast<int>(type),
       static_cast<int>(wanted));
}

void WireField::FailInList(size_t offset) {
  Fail("damaged protobuf in the list at offset {}", offset);
}

void FieldReader::FailAt(size_t offset, Status status, size_t size, uint64_t full_size) {
  if (status == Status::kInvalid) Fail("damaged protobuf at offset {}", offset);
  Fail("cut short: the field at offset {} has {} of its {} bytes", offset, size, full_size);
}

std::optional<WireField> FieldReader::NextLeniently() {
  WireField field;
  if (rest_.bytes.empty() || Read(field) == Status::kInvalid) return std::nullopt;
  return field;
}

std::vector<Slice> FieldsOf(const Slice& message, int number) {
  std::vector<Slice> slices;
  FieldReader reader(message);
  while (const auto field = reader.Next()) {
    if (field->number == number) slices.push_back(field->Bytes());
  }
  return slices;
}

std::string WithoutField(const Slice& message, int number) {
  std::string rest;
  size_t start = 0;
  FieldReader reader(message);
  while (const auto field = reader.Next()) {
    const size_t end = field->payload.offset + field->payload.bytes.size() - message.offset;
    if (field->number != number) rest += message.bytes.substr(start, end - start);
    start = end;
  }
  return rest;
}

void Decode(const Slice& slice, pb::Message& message) {
  if (slice.bytes.size() > INT_MAX) Fail("it is over 2 GiB, which protobuf cannot address");
  const char* begin = slice.bytes.data();
  if (!message.ParseFromArray(begin, static_cast<int>(slice.bytes.size())))
    Fail("damaged protobuf");
  RefuseMistypedFields(message);
}

}  // namespace stackproof
