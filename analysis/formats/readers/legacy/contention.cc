// Lock contention as text: contentionz, and Go's block and mutex profiles at debug=1.
//
//   --- mutex:
//   cycles/second=3201000000
//   19490304 27 @ 0x44cb3 0x45045     cycles of delay, and contentions

#include <algorithm>
#include <cmath>

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/legacy/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kNativeHeader = "--- contentionz ";

bool IsHeader(std::string_view line) {
  return line.starts_with(kNativeHeader) || line.starts_with("--- mutex:") ||
         line.starts_with("--- contention:");
}

std::vector<Profile> ReadContention(const Content& content) {
  LegacyText text(content);
  ProfileBuilder& builder = text.builder();
  int64_t cycles_per_second = 0;
  int64_t period = 1;
  Span span;
  const auto read_attribute = [&](std::string_view key, std::string_view value) {
    if (!text.rows().empty()) Fail("\"{}\" comes after the first row", Printable(key));
    if (key == "cycles/second") {
      cycles_per_second = RequireCount(value);
    } else if (key == "sampling period") {
      period = std::max<int64_t>(RequireCount(value), 1);  // 0 once Go's sampling is off again.
    } else if (key == "ms since reset") {
      span.duration_ns = CheckedMultiply(RequireCount(value), kNanosPerMilli);
    } else if (key == "discarded samples") {
      builder.CountLoss(loss::kLostSamples, "samples were discarded by the profiler",
                        RequireCount(value));
    } else {
      FailExpecting("an attribute of a contention profile", key);
    }
  };
  const auto read_header = [](std::string_view line) {
    if (!IsHeader(line)) FailExpecting("\"--- contentionz\" or \"--- mutex:\"", line);
  };
  text.Read(read_header, [&](std::string_view line) {
    if (const auto pair = SplitAttribute(line)) return read_attribute(pair->first, pair->second);
    const std::vector<int64_t> numbers = TakeNumbersBeforeStack(line, 2);
    Real delay = static_cast<Real>(numbers[0]) * static_cast<Real>(period);
    if (cycles_per_second > 0)
      delay = std::trunc(delay * kNanosPerSecond / static_cast<Real>(cycles_per_second));
    text.AddRow(line, {CheckedMultiply(numbers[1], period), CheckedRound(delay)});
  });
  if (LegacyHeader(content).starts_with(kNativeHeader)) text.ExpectMemoryMap();
  Segment& segment =
      builder.AddSegment({builder.Type("contentions", "count"),
                          builder.Type("delay", cycles_per_second > 0 ? "nanoseconds" : "cycles")},
                         span);
  builder.SetDefaultType(segment.types.back());
  segment.period = {{"contentions", "count"}, period};
  return std::move(text).Finish(segment, Leaf::kReturnAddress);
}

}  // namespace

extern const Reader kContentionReader = {
    .name = "contention",
    .looks_like = [](const Content& content) { return IsHeader(LegacyHeader(content)); },
    .read = ReadContention,
};

}  // namespace stackproof
