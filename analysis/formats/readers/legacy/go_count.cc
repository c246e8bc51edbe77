// Go's goroutine, threadcreate and custom profiles at debug=1.
//
//   goroutine profile: total 7
//   3 @ 0x44cb3 0x45045

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/legacy/text.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

bool ParseHeader(std::string_view line, std::string& name, int64_t& total) {
  static const RE2 kHeader(R"((\S+) profile: total (\d+))");
  return FullMatch(line, kHeader, &name, &total);
}

std::vector<Profile> ReadGoCount(const Content& content) {
  LegacyText text(content);
  std::string name;
  int64_t total = 0;
  int64_t listed = 0;
  const auto read_header = [&](std::string_view line) {
    if (!ParseHeader(line, name, total)) FailExpecting("\"NAME profile: total N\"", line);
  };
  text.Read(read_header, [&](std::string_view line) {
    const std::vector<int64_t> count = TakeNumbersBeforeStack(line, 1);
    listed = CheckedAdd(listed, count[0]);
    text.AddRow(line, count);
  });
  if (listed < total)
    Fail("cut short: line 1 gives a total of {}, but the rows have {}", total, listed);
  Segment& segment = text.builder().AddSegment({text.builder().Type(name, "count")});
  return std::move(text).Finish(segment, Leaf::kReturnAddress);
}

bool LooksLikeGoCount(const Content& content) {
  std::string name;
  int64_t total = 0;
  return ParseHeader(LegacyHeader(content), name, total);
}

}  // namespace

extern const Reader kGoCountReader = {
    .name = "go-count",
    .looks_like = LooksLikeGoCount,
    .read = ReadGoCount,
};

}  // namespace stackproof
