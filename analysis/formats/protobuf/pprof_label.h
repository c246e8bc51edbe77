// A label of a pprof sample, without the cost of building its message.
#pragma once

#include <cstdint>

#include "analysis/formats/protobuf/wire.h"
#include "pprof.pb.h"

namespace stackproof {

// All but `number` are positions in the string table.
struct PprofLabel {
  int64_t key = 0;
  int64_t text = 0;
  int64_t number = 0;
  int64_t unit = 0;
};

// `value_of` gives a field's number, and so decides what a wrong wire type means.
template <typename ValueOfField>
[[gnu::always_inline]] inline PprofLabel ReadPprofLabel(Slice slice, const ValueOfField& value_of) {
  PprofLabel label;
  for (FieldReader reader(slice); const auto field = reader.Next();) {
    if (field->number > pprof::Label::kNumUnitFieldNumber) continue;
    const auto value = static_cast<int64_t>(value_of(*field));
    if (field->number == pprof::Label::kKeyFieldNumber) {
      label.key = value;
    } else if (field->number == pprof::Label::kStrFieldNumber) {
      label.text = value;
    } else if (field->number == pprof::Label::kNumFieldNumber) {
      label.number = value;
    } else {
      label.unit = value;
    }
  }
  return label;
}

}  // namespace stackproof
