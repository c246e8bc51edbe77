#include "analysis/formats/readers/pstats/marshal.h"

#include <bit>
#include <cmath>

#include "analysis/formats/readers/common/byte_cursor.h"

namespace stackproof {
namespace {

using ValueKind = MarshalValue::Kind;

constexpr uint64_t kIsReferenced = 0x80;
constexpr int kMaxDepth = 256;  // A code object has those of its functions in it.

class MarshalReader {
 public:
  explicit MarshalReader(std::string_view bytes) : input_(bytes) {}

  std::deque<MarshalValue> Read() && {
    Value(0);
    if (input_.left() > 0) Fail("more data follows the profile, at offset {}", input_.offset());
    return std::move(values_);
  }

 private:
  const MarshalValue* Value(int depth) {
    const size_t offset = input_.offset();
    if (const MarshalValue* value = ValueOrEnd(depth)) return value;
    Fail("a value is missing at offset {}", offset);
  }

  // Null for the mark that ends a dict.
  const MarshalValue* ValueOrEnd(int depth) {
    const size_t offset = input_.offset();
    if (depth > kMaxDepth) Fail("the value at offset {} is nested too deeply", offset);
    const uint64_t byte = input_.LittleEndian(1);
    const auto code = static_cast<char>(byte & ~kIsReferenced);
    if (code == '0') return nullptr;
    if (code == 'r' || code == 'R') {
      const std::vector<const MarshalValue*>& earlier = code == 'r' ? referenced_ : interned_;
      const uint64_t index = input_.LittleEndian(4);
      if (index >= earlier.size()) Fail("the reference at offset {} leads nowhere", offset);
      return earlier[index];
    }
    MarshalValue& value = values_.emplace_back(MarshalValue{.offset = offset});
    if ((byte & kIsReferenced) != 0) referenced_.push_back(&value);
    if (code == 't') interned_.push_back(&value);  // Python 2's way.
    Fill(value, code, depth);
    return &value;
  }

  void Fill(MarshalValue& value, char code, int depth) {
    const auto is_in = [&](std::string_view codes) {
      return codes.find(code) != std::string_view::npos;
    };
    const auto length = [&] { return input_.LittleEndian(is_in("zZ)") ? 1 : 4); };
    if (code == 'i') {
      value.number = static_cast<int32_t>(input_.LittleEndian(4));
    } else if (code == 'I') {
      value.number = static_cast<Real>(static_cast<int64_t>(input_.LittleEndian(8)));
    } else if (code == 'l') {
      // Digits of 15 bits, the lowest first. Their count has the number's sign.
      const int64_t digits = static_cast<int32_t>(input_.LittleEndian(4));
      ByteCursor own = input_.Part(2 * static_cast<uint64_t>(std::abs(digits)));
      if (std::abs(digits) > 5) value.kind = ValueKind::kOther;
      for (int i = 0; value.kind == ValueKind::kNumber && own.left() > 0; ++i)
        value.number += std::ldexp(static_cast<Real>(own.LittleEndian(2)), 15 * i);
      if (digits < 0) value.number = -value.number;
    } else if (code == 'g') {
      value.number = std::bit_cast<double>(input_.LittleEndian(8));
    } else if (is_in("stuaAzZ")) {
      value.kind = ValueKind::kText;
      value.text = input_.Bytes(length());
    } else if (is_in("()[<>")) {
      value.kind = ValueKind::kTuple;
      for (uint64_t left = length(); left > 0; --left) value.items.push_back(Value(depth + 1));
    } else if (is_in("{}")) {
      value.kind = ValueKind::kDict;
      while (const MarshalValue* key = ValueOrEnd(depth + 1))
        value.items.insert(value.items.end(), {key, Value(depth + 1)});
    } else if (code == 'c') {
      value.kind = ValueKind::kCode;
      value.text = ReadCode(depth + 1);
    } else if (is_in("NTFS.y:")) {
      // Constants of one byte, a complex number, and a slice of three values.
      value.kind = ValueKind::kOther;
      if (code == 'y') input_.Bytes(2 * sizeof(double));
      if (code == ':') Skip(3, depth + 1);
    } else {
      Fail("the value at offset {} is of a type that no profile has", value.offset);
    }
  }

  void Skip(int values, int depth) {
    for (int i = 0; i < values; ++i) Value(depth);
  }

  // The file does not name its Python. A code object starts with 5 integers, with 4 in Python 2,
  // or with 6 in 3.8 to 3.10. Then comes its bytecode. The first code object is a module's, whose
  // integers cannot be taken for that.
  size_t CodeHeaderSize() {
    if (code_header_size_ == 0) {
      ByteCursor ahead = input_;
      const std::string_view start = ahead.Bytes(21);
      const auto is_bytes = [&](size_t at) {
        return (static_cast<uint8_t>(start[at]) & ~kIsReferenced) == 's';
      };
      code_header_size_ = is_bytes(20) ? 20 : is_bytes(16) && start[20] == 0 ? 16 : 24;
    }
    return code_header_size_;
  }

  // Returns its name.
  std::string_view ReadCode(int depth) {
    input_.Bytes(CodeHeaderSize());
    Skip(4, depth);  // The bytecode, the constants, and two lists of names.
    const bool is_from_3_11 = Value(depth)->kind == ValueKind::kText;  // Before, a third list.
    Skip(is_from_3_11 ? 1 : 2, depth);                                 // Up to its file.
    const std::string_view name = Value(depth)->Text();
    if (is_from_3_11) Skip(1, depth);   // Its qualified name.
    input_.Bytes(4);                    // Its first line.
    Skip(is_from_3_11 ? 2 : 1, depth);  // The tables of lines and exceptions.
    return name;
  }

  ByteCursor input_;
  size_t code_header_size_ = 0;
  std::deque<MarshalValue> values_;
  std::vector<const MarshalValue*> referenced_;
  std::vector<const MarshalValue*> interned_;
};

}  // namespace

Real MarshalValue::Number() const {
  if (kind != ValueKind::kNumber) Fail("expected a number at offset {}", offset);
  return number;
}

std::string_view MarshalValue::Text() const {
  if (kind != ValueKind::kText) Fail("expected text at offset {}", offset);
  return text;
}

const std::vector<const MarshalValue*>& MarshalValue::Tuple(size_t size) const {
  if (kind != ValueKind::kTuple || items.size() != size)
    Fail("expected a tuple of {} at offset {}", size, offset);
  return items;
}

const std::vector<const MarshalValue*>& MarshalValue::Dict() const {
  if (kind != ValueKind::kDict) Fail("expected a dict at offset {}", offset);
  return items;
}

std::deque<MarshalValue> ReadMarshal(std::string_view bytes) { return MarshalReader(bytes).Read(); }

}  // namespace stackproof
