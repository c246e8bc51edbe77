// As much of Python's marshal format as profilers write: numbers, text, tuples and dicts. Of
// the code object that `profile` may write, only the name is kept.
#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "analysis/support/number.h"

namespace stackproof {

// The accessors fail on another kind, with the value's offset.
struct MarshalValue {
  enum class Kind : uint8_t { kNumber, kText, kTuple, kDict, kCode, kOther };

  Real Number() const;
  std::string_view Text() const;
  const std::vector<const MarshalValue*>& Tuple(size_t size) const;
  // Keys and values, in turns.
  const std::vector<const MarshalValue*>& Dict() const;

  Kind kind = Kind::kNumber;
  size_t offset = 0;
  Real number = 0;
  std::string_view text;
  std::vector<const MarshalValue*> items;
};

// The first is the file's value, and the rest are its parts.
std::deque<MarshalValue> ReadMarshal(std::string_view bytes);

}  // namespace stackproof
