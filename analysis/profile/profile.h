// The neutral model: what every format is read into, and all that a verdict may look at.
//
// Strings, functions, modules, frames, stacks and label sets are stored once and named by typed
// ids, so work that depends on a stack alone (a regex) is done once per distinct stack. Samples sit
// in columns.
//
//   for (const Segment& segment : profile.segments) {
//     for (size_t row = 0; row < segment.size(); ++row) {
//       std::cout << profile.Folded(segment.stacks[row]) << ' ' << segment.Value(row, 0) << '\n';
//     }
//   }
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/profile/loss.h"
#include "analysis/support/number.h"

namespace stackproof {

// Id 0 is the empty string, function, module, stack and label set.
enum class StringId : uint32_t {};
enum class FunctionId : uint32_t {};
enum class ModuleId : uint32_t {};
enum class FrameId : uint32_t {};
enum class StackId : uint32_t {};
enum class LabelSetId : uint32_t {};
enum class TypeId : uint32_t {};

template <typename Id>
constexpr size_t Index(Id id) {
  return static_cast<size_t>(id);
}

inline constexpr int64_t kNoTimestamp = std::numeric_limits<int64_t>::min();

// How a reader got a type's values.
enum class Derivation : uint8_t {
  kRecorded,
  kCountTimesPeriod,
  kCallGraph,
  // Time that adds up to the duration however many samples are lost, since each one that is left
  // lasts until the next on its thread, or since the one before.
  kGapAfter,
  kGapBefore,
};

// "period", "call_graph" or "gaps". Empty for what was recorded.
std::string_view DerivedFrom(Derivation derivation);

struct SampleType {
  std::string name;  // As the file spells it; so is the unit.
  std::string unit;
  Derivation derivation = Derivation::kRecorded;  // No part of its identity.

  bool is_from_gaps() const { return derivation >= Derivation::kGapAfter; }
  bool operator==(const SampleType& other) const {
    return name == other.name && unit == other.unit;
  }
};

struct Function {
  StringId name{};         // Alone, without file or line.
  StringId system_name{};  // As the linker knows it.
  StringId file{};         // The source file, never the binary.

  auto operator<=>(const Function&) const = default;
};

// A binary, and where a part of it was mapped. The addresses are 0 if they are not known.
struct Module {
  StringId file{};
  StringId build_id{};
  uint64_t start = 0;
  uint64_t limit = 0;
  uint64_t file_offset = 0;

  auto operator<=>(const Module&) const = default;
};

enum class Naming : uint16_t {
  kSymbol,
  kStandIn,  // It has no symbol, and is named by its address or its module.
  kNone,     // It has no symbol, and is not in the text of its stack.
};

// A location in the program. An address with inlined calls gives a frame for each function.
struct Frame {
  FunctionId function{};
  ModuleId module{};
  uint64_t address = 0;
  uint32_t line = 0;  // Counted from 1; 0 if unknown.
  Naming naming = Naming::kSymbol;
  uint16_t is_inlined = 0;  // Into the frame above it. Not a bool, which would leave padding.

  auto operator<=>(const Frame&) const = default;
};

// How the file wrote a label's value. The value itself is always kept as text.
enum class LabelForm : uint32_t { kText, kNumber, kHex };

struct Label {
  StringId key;  // Canonical: see labels.h.
  StringId key_as_spelled;
  StringId value;
  LabelForm form;
  auto operator<=>(const Label&) const = default;
};

// What one sampling event stands for, such as 10000000 nanoseconds of cpu.
struct Period {
  SampleType type;
  int64_t amount = 0;
};

// Where and when samples were taken.
struct Span {
  uint32_t resource = 0;            // Tells processes or hosts apart within a profile.
  std::optional<int64_t> start_ns;  // On the profile's clock, as are timestamps.
  int64_t duration_ns = 0;          // 0 for a snapshot, or if unknown.
  uint32_t record = 0;              // In a merged profile, which of its sources this came from.
};

// What the rows of a segment are, where no type counts the sampling events.
enum class RowKind : uint8_t {
  kSamples,  // One event each, or the sum of any number of them.
  kSpans,    // Stretches between two events of a trace, which were never sampled.
};

// The samples of one span that share their types: a row for each sample.
struct Segment {
  Span span;
  std::optional<Period> period;
  std::vector<TypeId> types;

  std::vector<StackId> stacks;
  std::vector<LabelSetId> label_sets;
  std::vector<int64_t> timestamps;  // Empty if no row has one.
  std::vector<int64_t> values;      // Row by row, one for each of `types`.
  // How far each row reaches from its timestamp: forward, or back if negative. 0 is an instant.
  // Empty if all are.
  std::vector<int64_t> reaches;
  RowKind row_kind = RowKind::kSamples;

  size_t size() const { return stacks.size(); }
  int64_t Value(size_t row, size_t column) const { return values[row * types.size() + column]; }
  std::span<const int64_t> Values(size_t row) const {
    return std::span(values).subspan(row * types.size(), types.size());
  }
  int64_t Timestamp(size_t row) const {
    return timestamps.empty() ? kNoTimestamp : timestamps[row];
  }
  int64_t Reach(size_t row) const { return reaches.empty() ? 0 : reaches[row]; }
  std::optional<size_t> ColumnOf(TypeId type) const;

  void Reserve(size_t rows);
  // Appends a sample. `row_values` has one value for each of `types`.
  void Add(StackId stack, LabelSetId labels, std::span<const int64_t> row_values,
           int64_t timestamp = kNoTimestamp, int64_t reach = 0);
};

// Lists of items, stored back to back.
template <typename Id, typename Item>
class ListTable {
 public:
  size_t size() const { return offsets_.size() - 1; }
  std::span<const Item> operator[](Id id) const {
    return {items_.data() + offsets_[Index(id)], items_.data() + offsets_[Index(id) + 1]};
  }
  void Append(std::span<const Item> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    offsets_.push_back(items_.size());
  }

 private:
  std::vector<Item> items_;
  std::vector<size_t> offsets_ = {0};
};

// kUnix times count from 1970. kRelative ones count from boot, or from the profile's start.
enum class Clock : uint8_t { kUnix, kRelative };

struct Profile {
  std::string format;
  Clock clock = Clock::kUnix;
  std::vector<SampleType> types;
  std::optional<TypeId> default_type;
  std::vector<Segment> segments;
  std::vector<Loss> losses;
  std::set<StackId> estimated_stacks;  // Inferred from a call graph; they may never have run.
  // Those in a cycle of that graph. How often a stack went round it is not known.
  std::set<FunctionId> recursive_functions;
  bool marks_inlining = false;  // The format says of each frame whether it is inlined.

  std::vector<std::string> strings;  // Valid UTF-8.
  std::vector<Function> functions;
  std::vector<Module> modules;
  std::vector<Frame> frames;
  ListTable<StackId, FrameId> stacks;       // Root first.
  ListTable<LabelSetId, Label> label_sets;  // Equal keys are adjacent.

  const std::string& Text(StringId id) const { return strings[Index(id)]; }
  const Frame& At(FrameId id) const { return frames[Index(id)]; }
  const Function& FunctionOf(FrameId id) const { return functions[Index(At(id).function)]; }
  const Module& ModuleOf(FrameId id) const { return modules[Index(At(id).module)]; }
  const std::string& NameOf(FrameId id) const { return Text(FunctionOf(id).name); }
  const std::string& FileOf(FrameId id) const { return Text(FunctionOf(id).file); }
  bool IsNamed(FrameId id) const { return At(id).naming != Naming::kNone; }
  const SampleType& Type(TypeId id) const { return types[Index(id)]; }

  // "root;child;leaf": the text that stack regexes are searched in.
  std::string Folded(StackId stack) const;
  // The frames that make that text.
  std::vector<FrameId> NamedFrames(StackId stack) const;
  // "a.py:6", or as much of that as is known.
  std::string PlaceOf(FrameId frame) const;
  // "root (a.py:3);0x1f0 [libc.so.6];leaf (a.py:6) [inlined]": all frames, for people.
  std::string FoldedWithLines(StackId stack) const;
  // "key=value, key=value", in the order of the keys.
  std::string DescribeLabels(LabelSetId labels) const;
};

}  // namespace stackproof
