// What the text profiles from before profile.proto have in common: a header line, then rows of
// numbers and addresses, then perhaps a memory map.
//
//   3 @ 0x44cb3 0x45045                       leaf first
//   #	0x44cb2	main.work+0x12	/src/main.go:9    Go names the frames in comments
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/memory_map.h"
#include "analysis/formats/readers/symbol_section.h"
#include "analysis/profile/builder.h"

namespace stackproof {

// The first line, behind any symbols: for recognizing a format.
std::string_view LegacyHeader(const Content& content);

struct LegacyRow {
  std::vector<uint64_t> addresses;  // Leaf first.
  std::vector<int64_t> values;
  std::vector<Label> labels;
  std::vector<FrameId> named_frames;  // Leaf first. If there are any, they replace the addresses.
};

// Whether the leaf is a return address like the rest, or where the thread was.
enum class Leaf : uint8_t { kReturnAddress, kExact };

class LegacyText {
 public:
  explicit LegacyText(const Content& content);

  using Visitor = std::function<void(std::string_view)>;
  // Visits lines that are not blank or comments, trimmed. Errors gain their line.
  void Read(const Visitor& on_header, const Visitor& on_line);

  // After Read, for a kind of file that always ends in a memory map, and has no total to check.
  void ExpectMemoryMap();

  // `addresses` is the text after the @.
  LegacyRow& AddRow(std::string_view addresses, std::vector<int64_t> values);
  std::vector<LegacyRow>& rows() { return rows_; }
  // The number of the last line that was visited.
  size_t last_line() const { return last_line_; }
  ProfileBuilder& builder() { return builder_; }

  // Puts the rows into `segment`.
  std::vector<Profile> Finish(Segment& segment, Leaf leaf) &&;

 private:
  void ReadComment(std::string_view line);
  bool EndsWithinARow() const;
  StackId StackOf(const LegacyRow& row, Leaf leaf, AddressFrames& known);

  std::string_view bytes_;
  SymbolizedFile file_;
  std::string_view memory_map_;
  ProfileBuilder builder_;
  std::vector<LegacyRow> rows_;
  size_t last_line_ = 0;
};

// Objects and bytes, as a heap profiler sampled them once in `rate` bytes.
struct HeapPair {
  int64_t objects = 0;
  int64_t bytes = 0;

  // What each stands for: small objects are sampled less often.
  double Scale(int64_t rate) const;
  // Scaled and truncated, as pprof does.
  HeapPair Unsampled(int64_t rate) const;
};

// Takes "N: BYTES [N: BYTES]" off the front: what is in use, and all that was allocated.
std::pair<HeapPair, HeapPair> TakeHeapPairs(std::string_view& line);

// Takes `count` numbers and the @ off the front.
std::vector<int64_t> TakeNumbersBeforeStack(std::string_view& line, size_t count);

// Splits "key = value", if the line is one.
std::optional<std::pair<std::string_view, std::string_view>> SplitAttribute(std::string_view line);

int64_t RequireCount(std::string_view word);
uint64_t RequireAddress(std::string_view word);

}  // namespace stackproof
