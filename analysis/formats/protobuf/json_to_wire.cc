#include "analysis/formats/protobuf/json_to_wire.h"

#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "analysis/formats/protobuf/wire.h"
#include "analysis/support/encoding.h"
#include "analysis/support/json_events.h"
#include "analysis/support/number.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::io::CodedOutputStream;

void AppendVarint(uint64_t value, std::string& out) {
  std::array<uint8_t, 10> bytes{};
  uint8_t* end = CodedOutputStream::WriteVarint64ToArray(value, bytes.data());
  out.append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
}

void AppendTag(const FieldDescriptor& field, WireType type, std::string& out) {
  AppendVarint(static_cast<uint64_t>(field.number()) << 3U | static_cast<uint64_t>(type), out);
}

void AppendBytes(const FieldDescriptor& field, std::string_view bytes, std::string& out) {
  AppendTag(field, WireType::kBytes, out);
  AppendVarint(bytes.size(), out);
  out += bytes;
}

void AppendFixed64(const FieldDescriptor& field, uint64_t value, std::string& out) {
  AppendTag(field, WireType::kFixed64, out);
  std::array<uint8_t, 8> bytes{};
  uint8_t* end = CodedOutputStream::WriteLittleEndian64ToArray(value, bytes.data());
  out.append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
}

template <typename Integer>
uint64_t IntegerOf(const FieldDescriptor& field, const JsonScalar& value) {
  std::optional<Sum> number;
  if (const auto* text = std::get_if<std::string>(&value)) {
    number = ParseInteger<Integer>(*text);
  } else if (const auto* negative = std::get_if<int64_t>(&value)) {
    number = *negative;
  } else if (const auto* positive = std::get_if<uint64_t>(&value)) {
    number = *positive;
  } else if (const auto* real = std::get_if<double>(&value)) {
    if (IsWhole(*real) && std::abs(*real) < 0x1p64) number = static_cast<Sum>(*real);
  }
  using Limits = std::numeric_limits<Integer>;
  if (!number || *number < Limits::min() || *number > Limits::max()) {
    Fail("{} must be an integer that fits in {}", field.json_name(), field.type_name());
  }
  return static_cast<uint64_t>(*number);
}

double DoubleOf(const FieldDescriptor& field, const JsonScalar& value) {
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* negative = std::get_if<int64_t>(&value)) return static_cast<double>(*negative);
  if (const auto* positive = std::get_if<uint64_t>(&value)) return static_cast<double>(*positive);
  if (const auto* text = std::get_if<std::string>(&value)) {
    double number = 0;
    const char* end = text->data() + text->size();
    const auto result = std::from_chars(text->data(), end, number);
    if (result.ec == std::errc() && result.ptr == end) return number;
  }
  Fail("{} must be a number", field.json_name());
}

// Our .proto files make all text `bytes`, so the name has to say which fields are binary.
std::string BytesOf(const FieldDescriptor& field, JsonScalar& value) {
  auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) Fail("{} must be a string", field.json_name());
  const std::string_view name = field.name();
  const bool is_id = name == "trace_id" || name == "span_id" || name == "profile_id";
  if (!is_id && name != "bytes_value" && name != "original_payload") return std::move(*text);
  // Protobuf's own JSON writers give ids in base64, whose padding is never hex.
  const bool is_hex = is_id && !text->ends_with('=');
  const auto bytes = is_hex ? FromHex(*text) : FromBase64(*text);
  if (!bytes) Fail("{} must be {}", field.json_name(), is_hex ? "hex" : "base64");
  return *bytes;
}

void AppendScalar(const FieldDescriptor& field, JsonScalar& value, std::string& out) {
  const auto append_varint = [&](uint64_t number) {
    AppendTag(field, WireType::kVarint, out);
    AppendVarint(number, out);
  };
  switch (field.type()) {
    case FieldDescriptor::TYPE_INT32:
      return append_varint(IntegerOf<int32_t>(field, value));
    case FieldDescriptor::TYPE_UINT32:
      return append_varint(IntegerOf<uint32_t>(field, value));
    case FieldDescriptor::TYPE_INT64:
      return append_varint(IntegerOf<int64_t>(field, value));
    case FieldDescriptor::TYPE_UINT64:
      return append_varint(IntegerOf<uint64_t>(field, value));
    case FieldDescriptor::TYPE_FIXED64:
      return AppendFixed64(field, IntegerOf<uint64_t>(field, value), out);
    case FieldDescriptor::TYPE_DOUBLE:
      return AppendFixed64(field, std::bit_cast<uint64_t>(DoubleOf(field, value)), out);
    case FieldDescriptor::TYPE_BYTES:
      return AppendBytes(field, BytesOf(field, value), out);
    case FieldDescriptor::TYPE_BOOL:
      if (!std::holds_alternative<bool>(value)) Fail("{} must be a boolean", field.json_name());
      return append_varint(std::get<bool>(value) ? 1 : 0);
    default:
      Fail("{} must be an object", field.json_name());
  }
}

const FieldDescriptor* FindField(const Descriptor& type, const std::string& key) {
  if (const auto* field = type.FindFieldByCamelcaseName(key)) return field;
  // Before v1.9 these two lists had singular names. Skipping them would empty the profile.
  if (key == "sample" || key == "line") {
    if (const auto* field = type.FindFieldByName(key + "s")) return field;
  }
  return type.FindFieldByName(key);
}

class Transcoder final : public JsonHandler {
 public:
  explicit Transcoder(const Descriptor& root) : root_(root) {}
  std::string TakeResult() { return std::move(result_); }

  void OnKey(std::string& key) override {
    if (skipped_depth_ == 0) open_.back().field = FindField(*open_.back().type, key);
  }

  void OnScalar(JsonScalar value) override {
    if (open_.empty()) Fail("expected a JSON object");
    OpenMessage& message = open_.back();
    if (skipped_depth_ > 0 || message.field == nullptr) return;
    // Within a list, a null would shift every later index.
    if (std::holds_alternative<std::nullptr_t>(value) && !message.in_array) return;
    RequireArrayIfRepeated(message);
    AppendScalar(*message.field, value, message.wire);
  }

  void OnOpen(bool is_array) override {
    if (open_.empty()) {
      if (is_array) Fail("expected a JSON object");
      open_.push_back({.type = &root_});
      return;
    }
    OpenMessage& message = open_.back();
    const FieldDescriptor* field = message.field;
    if (skipped_depth_ > 0 || field == nullptr) {
      ++skipped_depth_;
    } else if (is_array) {
      if (!field->is_repeated() || message.in_array) {
        Fail("{} has an unexpected list", field->json_name());
      }
      message.in_array = true;
    } else {
      if (field->message_type() == nullptr) Fail("{} cannot be an object", field->json_name());
      RequireArrayIfRepeated(message);
      open_.push_back({.type = field->message_type()});
    }
  }

  void OnClose() override {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else if (open_.back().in_array) {
      open_.back().in_array = false;
    } else {
      std::string wire = std::move(open_.back().wire);
      open_.pop_back();
      if (open_.empty()) {
        result_ = std::move(wire);
      } else {
        AppendBytes(*open_.back().field, wire, open_.back().wire);
      }
    }
  }

 private:
  struct OpenMessage {
    const Descriptor* type = nullptr;
    const FieldDescriptor* field = nullptr;  // Of the last key; null if that is unknown.
    bool in_array = false;
    std::string wire;
  };

  static void RequireArrayIfRepeated(const OpenMessage& message) {
    if (message.field->is_repeated() && !message.in_array) {
      Fail("{} must be a list", message.field->json_name());
    }
  }

  const Descriptor& root_;
  std::vector<OpenMessage> open_;
  size_t skipped_depth_ = 0;
  std::string result_;
};

}  // namespace

std::string OtlpJsonToWire(std::string_view json, const Descriptor& type, size_t first_line) {
  Transcoder transcoder(type);
  transcoder.Parse(json, first_line);
  return transcoder.TakeResult();
}

}  // namespace stackproof
