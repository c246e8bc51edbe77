#include "analysis/profile/profile.h"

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

void Segment::Add(StackId stack, LabelSetId labels, std::span<const int64_t> row_values,
                  int64_t timestamp, int64_t reach) {
  assert(row_values.size() == types.size());
  if (timestamp != kNoTimestamp || !timestamps.empty()) {
    timestamps.resize(size(), kNoTimestamp);
    timestamps.push_back(timestamp);
  }
  if (reach != 0 || !reaches.empty()) {
    reaches.resize(size());
    reaches.push_back(reach);
  }
  stacks.push_back(stack);
  label_sets.push_back(labels);
  values.insert(values.end(), row_values.begin(), row_values.end());
}

std::string Profile::Folded(StackId stack) const {
  size_t length = 0;
  for (const FrameId frame : stacks[stack]) length += NameOf(frame).size() + 1;
  std::string text(length, ';');
  char* next = text.data();
  for (const FrameId frame : stacks[stack]) next = std::ranges::copy(NameOf(frame), next).out + 1;
  if (!text.empty()) text.pop_back();
  return text;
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
