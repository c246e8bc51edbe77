// jemalloc's heap profiles, with or without the symbols of `jeprof --raw` in front.
//
//   heap_v2/524288
//     t*: 3: 4096 [0: 0]           totals, in use [allocated]
//     t1: 3: 4096 [0: 0] worker    and those of each thread, with its name
//   @ 0x44cb3 0x45045
//     t*: 1: 1024 [0: 0]           the same for this stack
//     t1: 1: 1024 [0: 0]

#include <array>
#include <map>

#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/legacy/text.h"
#include "analysis/profile/labels.h"

namespace stackproof {
namespace {

constexpr std::string_view kJemallocHeader = "heap_v2/";

// Objects and bytes in use, then objects and bytes allocated.
using Counts = std::array<int64_t, 4>;

class JemallocReader {
 public:
  explicit JemallocReader(const Content& content) : text_(content) {}

  std::vector<Profile> Read() && {
    const auto read_header = [&](std::string_view line) {
      if (!TakePrefix(line, kJemallocHeader)) FailExpecting("\"heap_v2/RATE\"", line);
      rate_ = RequireCount(line);
    };
    text_.Read(read_header, [&](std::string_view line) { ReadLine(line); });
    WithContext(fmt::format("line {}", text_.last_line()), [&] { EndStack(); });
    text_.ExpectMemoryMap();  // The header's totals are adjusted apart from the rows'.

    ProfileBuilder& builder = text_.builder();
    Segment& segment = builder.AddSegment(
        {builder.Type("inuse_objects", "count"), builder.Type("inuse_space", "bytes")});
    builder.SetDefaultType(segment.types.back());
    if (has_allocated_) {
      segment.types.push_back(builder.Type("alloc_objects", "count"));
      segment.types.push_back(builder.Type("alloc_space", "bytes"));
    }
    segment.period = {{"space", "bytes"}, rate_};
    for (LegacyRow& row : text_.rows()) row.values.resize(segment.types.size());
    return std::move(text_).Finish(segment, Leaf::kExact);
  }

 private:
  void ReadLine(std::string_view line) {
    if (TakePrefix(line, "@")) {
      EndStack();
      stack_ = text_.AddRow(line, {});
      return text_.rows().pop_back();
    }
    // Newer releases can list single allocations and fragmentation as well.
    if (line.starts_with("f:") || line.starts_with("frag_util:")) return;
    const std::string_view thread = TakeWord(line);
    if (!thread.starts_with('t') || !thread.ends_with(':'))
      FailExpecting("\"@\" or \"tID:\"", thread);
    const auto [in_use, allocated] = TakeHeapPairs(line);
    if (in_use.objects < 0 || in_use.bytes < 0) Fail("a count is negative");
    has_allocated_ |= allocated.objects != 0;
    if (!stack_) {
      thread_names_[thread] = line;
    } else if (thread == "t*:") {
      const auto unsample = [&](int64_t n, const HeapPair& pair) {
        return CheckedRound(static_cast<Real>(n) * pair.Scale(rate_));
      };
      total_ = {unsample(in_use.objects, in_use), unsample(in_use.bytes, in_use),
                unsample(allocated.objects, allocated), unsample(allocated.bytes, allocated)};
    } else {
      threads_.emplace_back(
          thread, Counts{in_use.objects, in_use.bytes, allocated.objects, allocated.bytes});
    }
  }

  // The stack's total is split among its threads, so it is the same as if they were not listed.
  void EndStack() {
    if (!stack_) return;
    if (!total_) Fail("cut short: a stack has no \"t*:\" row");
    Counts left = *total_;
    std::array<Sum, 4> weight_left{};
    for (const auto& [thread, counts] : threads_) {
      for (size_t i = 0; i < counts.size(); ++i) weight_left[i] += counts[i];
    }
    for (const auto& [thread, counts] : threads_) {
      LegacyRow& row = text_.rows().emplace_back(*stack_);
      for (size_t i = 0; i < counts.size(); ++i) {
        const Sum share = counts[i] == 0 ? 0 : Sum{left[i]} * counts[i] / weight_left[i];
        row.values.push_back(static_cast<int64_t>(share));
        left[i] -= row.values.back();
        weight_left[i] -= counts[i];
      }
      AppendId(kThreadIdKey, thread.substr(1, thread.size() - 2), text_.builder(), row.labels);
      AppendText(kThreadNameKey, thread_names_[thread], text_.builder(), row.labels);
    }
    if (left != Counts{})
      text_.rows().emplace_back(*stack_).values.assign(left.begin(), left.end());
    total_.reset();
    threads_.clear();
  }

  LegacyText text_;
  int64_t rate_ = 1;
  bool has_allocated_ = false;
  std::map<std::string_view, std::string_view> thread_names_;
  // The stack that is being read.
  std::optional<LegacyRow> stack_;
  std::optional<Counts> total_;
  std::vector<std::pair<std::string_view, Counts>> threads_;
};

}  // namespace

extern const Reader kJemallocReader = {
    .name = "jemalloc",
    .looks_like =
        [](const Content& content) { return LegacyHeader(content).starts_with(kJemallocHeader); },
    .read = [](const Content& content) { return JemallocReader(content).Read(); },
};

}  // namespace stackproof
