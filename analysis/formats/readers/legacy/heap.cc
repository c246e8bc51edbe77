// Heap profiles as text: gperftools, tcmalloc and Go's debug=1.
//
//   heap profile: 3: 4096 [7: 9216] @ heap_v2/524288     totals, kind and sampling rate
//   1: 1024 [2: 2048] @ 0x44cb3 0x45045                  in use [allocated]

#include <algorithm>
#include <array>

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/legacy/text.h"

namespace stackproof {
namespace {

constexpr std::string_view kHeader = "heap profile:";

// 1 if every allocation was recorded.
int64_t SamplingRate(std::string_view kind_and_rate) {
  const auto parts = Split(kind_and_rate, '/');
  const std::string_view kind = parts[0];
  const int64_t rate = parts.size() > 1 ? RequireCount(parts[1]) : 1;
  if (kind == "heap_v2" || kind == "heapz_v2") return rate;
  if (kind == "heap") return rate / 2;  // Go prints twice its rate.
  if (kind != "heapprofile" && !kind.starts_with("growth") && !kind.starts_with("fragmentation")) {
    FailExpecting("a kind of heap profile", kind);
  }
  return 1;
}

std::vector<Profile> ReadHeap(const Content& content) {
  LegacyText text(content);
  ProfileBuilder& builder = text.builder();
  int64_t rate = 1;
  bool has_allocated = false;
  // What the header counts and no row does: objects and bytes in use, then those allocated.
  std::array<Sum, 4> unlisted{};
  const auto tally = [&](int sign, const HeapPair& in_use, const HeapPair& allocated) {
    for (size_t i = 0;
         const int64_t figure : {in_use.objects, in_use.bytes, allocated.objects, allocated.bytes})
      unlisted.at(i++) += Sum{sign} * figure;
  };
  const auto read_header = [&](std::string_view line) {
    if (!TakePrefix(line, kHeader)) FailExpecting("\"heap profile:\"", line);
    const auto [in_use, allocated] = TakeHeapPairs(line);
    TakeNumbersBeforeStack(line, 0);
    rate = SamplingRate(Trim(line));
    has_allocated = (allocated.objects != 0 && allocated.objects != in_use.objects) ||
                    (allocated.bytes != 0 && allocated.bytes != in_use.bytes);
    tally(1, in_use, allocated);
  };
  text.Read(read_header, [&](std::string_view line) {
    const auto [in_use, allocated] = TakeHeapPairs(line);
    TakeNumbersBeforeStack(line, 0);
    tally(-1, in_use, allocated);
    std::vector<int64_t> values;
    for (const HeapPair& pair :
         has_allocated ? std::vector{allocated, in_use} : std::vector{in_use}) {
      const HeapPair unsampled = pair.Unsampled(rate);
      values.insert(values.end(), {unsampled.objects, unsampled.bytes});
    }
    LegacyRow& row = text.AddRow(line, values);
    const HeapPair& sized = in_use.objects > 0 ? in_use : allocated;
    if (sized.objects > 0)
      row.labels.push_back(builder.NumberLabel("bytes", sized.bytes / sized.objects));
  });
  if (const Sum objects = std::max(unlisted[0], unlisted[2]); objects > 0) {
    builder.CountLoss(loss::kCutShort,
                      "objects of the header's total are in no row, so the file may be cut short",
                      static_cast<uint64_t>(objects));
  } else if (unlisted[1] > 0 || unlisted[3] > 0) {
    builder.CountLoss(loss::kCutShort,
                      "header gives more bytes than the rows, so the file may be cut short");
  }

  Segment& segment = builder.AddSegment({});
  for (const std::string& prefix : has_allocated ? std::vector<std::string>{"alloc_", "inuse_"}
                                                 : std::vector<std::string>{""}) {
    segment.types.push_back(builder.Type(prefix + "objects", "count"));
    segment.types.push_back(builder.Type(prefix + "space", "bytes"));
  }
  builder.SetDefaultType(segment.types.back());
  segment.period = {{"space", "bytes"}, rate};
  return std::move(text).Finish(segment, Leaf::kReturnAddress);
}

}  // namespace

extern const Reader kLegacyHeapReader = {
    .name = "heap-text",
    .looks_like =
        [](const Content& content) {
          return LegacyHeader(content).starts_with(kHeader) &&
                 LegacyHeader(content).find('[') != std::string_view::npos;
        },
    .read = ReadHeap,
};

}  // namespace stackproof
