// Java heap and contention profiles as text.
//
//   --- heapz 1 ---
//   format = java
//   resolution = bytes
//   7048 1 @ 0x03 0x04                           an amount, a count, and ids, leaf first
//   0x03 com.example.Main.run (Main.java:12)

#include <algorithm>

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/legacy/java_names.h"
#include "analysis/formats/readers/legacy/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kHeapHeader = "--- heapz 1 ---";
constexpr std::string_view kContentionHeader = "--- contentionz 1 ---";
constexpr int64_t kHeapRate = 524'288;

std::vector<Profile> ReadJava(const Content& content) {
  LegacyText text(content);
  ProfileBuilder& builder = text.builder();
  JavaNames names(builder);
  bool is_heap = false;
  std::string_view unit;
  int64_t period = 1;
  Span span;
  const auto read_header = [&](std::string_view line) {
    is_heap = line == kHeapHeader;
    if (!is_heap && line != kContentionHeader) FailExpecting("heapz or contentionz", line);
  };
  const auto read_attribute = [&](std::string_view key, std::string_view value) {
    if (!text.rows().empty()) Fail("\"{}\" comes after the first row", Printable(key));
    if (key == "resolution") {
      unit = value;
    } else if (key == "sampling period") {
      period = std::max<int64_t>(RequireCount(value), 1);
    } else if (key == "ms since reset") {
      span.duration_ns = CheckedMultiply(RequireCount(value), kNanosPerMilli);
    } else if (key != "format" || value != "java") {
      FailExpecting("an attribute of a Java profile", key);
    }
  };
  text.Read(read_header, [&](std::string_view line) {
    if (line.starts_with("0x")) return names.AddLine(line);
    if (const auto pair = SplitAttribute(line)) return read_attribute(pair->first, pair->second);
    if (unit.empty()) Fail("a row comes before \"resolution\"");
    const std::vector<int64_t> numbers = TakeNumbersBeforeStack(line, 2);
    const int64_t amount = numbers[0];
    const int64_t count = numbers[1];
    if (!is_heap) {
      text.AddRow(line, {CheckedMultiply(count, period), CheckedMultiply(amount, period)});
      return;
    }
    const HeapPair unsampled = HeapPair{count, amount}.Unsampled(kHeapRate);
    LegacyRow& row = text.AddRow(line, {unsampled.objects, unsampled.bytes});
    if (count > 0) row.labels.push_back(builder.NumberLabel("bytes", amount / count));
  });
  for (LegacyRow& row : text.rows()) row.named_frames = names.Frames(row.addresses);
  Segment& segment =
      builder.AddSegment({builder.Type(is_heap ? "inuse_objects" : "contentions", "count"),
                          builder.Type(is_heap ? "inuse_space" : "delay", unit)},
                         span);
  builder.SetDefaultType(segment.types.back());
  return std::move(text).Finish(segment, Leaf::kExact);
}

// Native contention profiles have the same header.
bool LooksLikeJava(const Content& content) {
  std::string_view text = content.bytes();
  const std::string_view header = Trim(TakeContentLine(text));
  if (header != kContentionHeader) return header == kHeapHeader;
  while (const auto pair = SplitAttribute(TakeContentLine(text))) {
    if (pair->first == "format" || pair->first == "resolution") return true;
  }
  return false;
}

}  // namespace

extern const Reader kJavaTextReader = {
    .name = "java-text",
    .looks_like = LooksLikeJava,
    .read = ReadJava,
};

}  // namespace stackproof
