#include "analysis/run/repeats.h"

#include <algorithm>
#include <functional>

#include "analysis/profile/meaning.h"

namespace stackproof {
namespace {

uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ (b + 0x9E3779B97F4A7C15U + (a << 6U))) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 31U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 29U);
}

uint64_t Bits(int64_t number) { return static_cast<uint64_t>(number); }

}  // namespace

uint64_t Fingerprint(const Profile& profile, std::optional<TypeId> only) {
  std::vector<uint64_t> strings(profile.strings.size());
  std::ranges::transform(profile.strings, strings.begin(), std::hash<std::string>());
  std::vector<uint64_t> stacks(profile.stacks.size());
  for (uint32_t i = 0; i < stacks.size(); ++i) {
    for (const FrameId frame : profile.stacks[StackId{i}]) {
      stacks[i] =
          Mix(stacks[i], profile.IsNamed(frame) ? strings[Index(profile.FunctionOf(frame).name)]
                                                : profile.At(frame).address);
    }
  }
  std::vector<uint64_t> labels(profile.label_sets.size());
  for (uint32_t i = 0; i < labels.size(); ++i) {
    for (const Label& label : profile.label_sets[LabelSetId{i}])
      labels[i] += Mix(strings[Index(label.key)], strings[Index(label.value)]);
  }
  // A sum, weighted by the values: neither the order of rows nor adding them up changes it.
  uint64_t sum = 0;
  for (const Segment& segment : profile.segments) {
    for (size_t column = 0; column < segment.types.size(); ++column) {
      if (only && segment.types[column] != only) continue;
      const SampleType& type = profile.Type(segment.types[column]);
      const uint64_t when =
          Mix(Bits(segment.span.start_ns.value_or(0)), Bits(segment.span.duration_ns));
      const uint64_t base = only ? when : Mix(when, std::hash<std::string>()(type.name));
      const uint64_t scale = Bits(kNanosPerSecond / PartsPerCount(type.unit));
      for (size_t row = 0; row < segment.size(); ++row) {
        const uint64_t what =
            Mix(stacks[Index(segment.stacks[row])], labels[Index(segment.label_sets[row])]);
        sum += (Mix(Mix(base, what), Bits(segment.Timestamp(row))) | 1U) *
               Bits(segment.Value(row, column)) * scale;
      }
    }
  }
  return sum;
}

uint64_t FingerprintOfTotals(const Profile& profile, const TypeChoice& choice) {
  std::vector<uint64_t> totals(profile.stacks.size());
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice.type);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      totals[Index(segment.stacks[row])] +=
          Bits(segment.Value(row, *column)) * Bits(choice.FactorIn(segment));
    }
  }
  uint64_t sum = 0;
  for (uint32_t i = 0; i < totals.size(); ++i)
    sum += (std::hash<std::string>()(profile.Folded(StackId{i})) | 1U) * totals[i];
  return sum;
}

}  // namespace stackproof
