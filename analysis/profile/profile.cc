#include "analysis/profile/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "analysis/support/text.h"

namespace stackproof {

std::string_view DerivedFrom(Derivation derivation) {
  if (derivation == Derivation::kRecorded) return "";
  if (derivation == Derivation::kCountTimesPeriod) return "period";
  return derivation == Derivation::kCallGraph ? "call_graph" : "gaps";
}

std::optional<size_t> Segment::ColumnOf(TypeId type) const {
  const auto found = std::ranges::find(types, type);
  if (found == types.end()) return std::nullopt;
  return found - types.begin();
}

void Segment::Reserve(size_t rows) {
  stacks.reserve(rows);
  label_sets.reserve(rows);
  values.reserve(rows * types.size());
}

void Segment::Add(StackId stack, LabelSetId labels, std::span<const int64_t> row_values,
                  int64_t timestamp, int64_t reach) {
  assert(row_values.size() == types.size());
  if (timestamp != kNoTimestamp || !timestamps.empty()) {
    if (timestamps.empty()) {
      timestamps.reserve(stacks.capacity());
      timestamps.resize(size(), kNoTimestamp);
    }
    timestamps.push_back(timestamp);
  }
  if (reach != 0 || !reaches.empty()) {
    reaches.resize(size());
    reaches.push_back(reach);
  }
  stacks.push_back(stack);
  label_sets.push_back(labels);
  for (const int64_t value : row_values) values.push_back(value);
}

std::string Profile::Folded(StackId stack) const {
  size_t length = 0;
  for (const FrameId frame : stacks[stack]) length += IsNamed(frame) ? NameOf(frame).size() + 1 : 0;
  std::string text(length, ';');
  char* next = text.data();
  for (const FrameId frame : stacks[stack]) {
    if (IsNamed(frame)) next = std::ranges::copy(NameOf(frame), next).out + 1;
  }
  if (!text.empty()) text.pop_back();
  return text;
}

std::vector<FrameId> Profile::NamedFrames(StackId stack) const {
  std::vector<FrameId> named(stacks[stack].begin(), stacks[stack].end());
  std::erase_if(named, [&](FrameId frame) { return !IsNamed(frame); });
  return named;
}

std::string Profile::PlaceOf(FrameId frame) const {
  const uint32_t line = At(frame).line;
  if (line == 0) return FileOf(frame);
  return FileOf(frame).empty() ? fmt::format("line {}", line)
                               : fmt::format("{}:{}", FileOf(frame), line);
}

std::string Profile::FoldedWithLines(StackId stack) const {
  std::vector<std::string> parts;
  for (const FrameId frame : stacks[stack]) {
    std::string& text = parts.emplace_back(
        IsNamed(frame) ? NameOf(frame) : fmt::format("0x{:x}", At(frame).address));
    const std::string place = PlaceOf(frame);
    const std::string& module = Text(ModuleOf(frame).file);
    if (!place.empty()) {
      text += " (" + place + ")";
    } else if (!module.empty()) {
      text += " [" + module.substr(module.rfind('/') + 1) + "]";
    }
    if (At(frame).is_inlined != 0) text += " [inlined]";
  }
  return Join(parts, ";");
}

std::string Profile::DescribeLabels(LabelSetId labels) const {
  std::vector<std::string> pairs;
  for (const Label& label : label_sets[labels]) {
    pairs.push_back(Text(label.key) + "=" + Text(label.value));
  }
  std::ranges::sort(pairs);
  return Join(pairs);
}

}  // namespace stackproof
