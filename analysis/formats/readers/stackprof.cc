// Ruby's stackprof, dumped as JSON. `raw` lists runs of samples: depth, ids (root first), count.

#include <array>
#include <map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_graph.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/line_dealer.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

class StackprofReader {
 public:
  explicit StackprofReader(const JsonValue& file) : file_(file), mode_(file["mode"].Text()) {}

  Profile Read() && {
    for (const auto& [id, frame] : file_["frames"].Members()) {
      positions_.emplace(id, graph_.functions.size());
      graph_.functions.push_back({builder_.Locate(
          {frame["name"].TextOr("(unknown)"), frame["file"].TextOr(""), LineOf(frame["line"])})});
    }
    std::vector<StackCost> runs = file_["raw"] ? ReadRuns() : RebuildRuns();
    if (file_["raw"] && !file_["raw_lines"]) runs = WithLeafLines(runs);
    int64_t total = 0;
    for (const StackCost& run : runs) total = CheckedAdd(total, run.cost);
    // stackprof counts a sample that caught no frames, and records nothing else of it.
    const int64_t stated = file_["samples"].IntegerOr(total);
    if (total > stated) file_["samples"].Reject(fmt::format("the stacks have {} samples", total));
    builder_.CountLoss(loss::kLostSamples, "samples were counted, but have no stack",
                       static_cast<uint64_t>(stated - total));
    // In object mode it counts the allocations that an interval skips by design.
    if (const JsonValue missed = file_["missed_samples"]; missed && mode_ != "object") {
      builder_.CountLoss(loss::kLostSamples, "samples were missed by the profiler", missed.Count());
    }

    Segment& segment = AddSegment();
    if (!file_["raw"]) {
      for (const TypeId type : segment.types) builder_.Derived(type, Derivation::kCallGraph);
    }
    const JsonValue deltas = file_["raw_timestamp_deltas"];
    if (file_["raw"] && deltas && deltas.size() == static_cast<size_t>(total)) {
      AddTimedSamples(runs, deltas, segment);
    } else {
      if (deltas)
        builder_.CountLoss(loss::kNoTime, "time gaps do not pair up with the samples",
                           deltas.size());
      for (const auto& [stack, count] : runs) {
        const std::array values = {count, CheckedMultiply(count, interval_)};
        segment.Add(stack, {}, std::span(values).first(segment.types.size()));
      }
    }
    return std::move(builder_).Finish();
  }

 private:
  size_t PositionOf(std::string_view id, const JsonValue& place) const {
    const auto found = positions_.find(id);
    if (found == positions_.end()) place.Reject(fmt::format("no frame has the id {}", id));
    return found->second;
  }

  std::vector<StackCost> ReadRuns() {
    const JsonValue raw = file_["raw"];
    const JsonValue lines = file_["raw_lines"];  // Beside `raw`, from 0.2.26 on.
    std::vector<StackCost> runs;
    for (size_t at = 0; at < raw.size();) {
      const auto depth = static_cast<size_t>(raw.At(at).Count());
      if (depth + 2 > raw.size() - at) raw.At(at).Reject("the stack of this depth is cut short");
      std::vector<FrameId> frames;
      for (++at; frames.size() < depth; ++at) {
        frames.push_back(graph_.functions[PositionOf(raw.At(at).Id(), raw.At(at))].frame);
        if (!lines) continue;
        Frame frame = builder_.tables().At(frames.back());
        frame.line = ValidLine(LineOf(lines.At(at)));
        frames.back() = builder_.AddFrame(frame);
      }
      runs.push_back({builder_.Stack(frames), raw.At(at++).Count()});
    }
    return runs;
  }

  // Earlier releases give a frame its first line, and count its own samples by line.
  std::vector<StackCost> WithLeafLines(const std::vector<StackCost>& runs) {
    std::map<FrameId, LineDealer> dealers;
    for (const auto& [id, frame] : file_["frames"].Members()) {
      if (!frame["lines"].is_object()) continue;
      for (const auto& [line, counts] : frame["lines"].Members()) {
        const JsonValue own = counts.is_list() ? counts.At(1) : counts;
        dealers[graph_.functions[PositionOf(id, frame)].frame].Add(
            ParseInteger<int64_t>(line).value_or(0), own.IntegerOr(0));
      }
    }
    for (auto& [frame, dealer] : dealers) dealer.Interleave();
    std::vector<StackCost> dealt;
    for (const auto& [stack, count] : runs) {
      const auto frames = builder_.tables().stacks[stack];
      dealers[frames.empty() ? FrameId{} : frames.back()].Deal(
          stack, count, builder_,
          [&](StackId part, int64_t cost) { dealt.push_back({part, cost}); });
    }
    return dealt;
  }

  // Without `raw: true` there is only a call graph.
  std::vector<StackCost> RebuildRuns() {
    for (const auto& [id, frame] : file_["frames"].Members()) {
      const size_t caller = PositionOf(id, frame);
      graph_.functions[caller].self = frame["samples"].Count();
      if (!frame["edges"]) continue;
      for (const auto& [callee, count] : frame["edges"].Members()) {
        graph_.calls.push_back({caller, PositionOf(callee, count), count.Count()});
      }
    }
    std::vector<StackCost> runs = RebuildStacks(graph_, builder_);
    CountEstimatedStacks(builder_);
    return runs;
  }

  Segment& AddSegment() {
    Segment& segment = builder_.AddSegment({builder_.Type("samples", "count")});
    if (mode_ == "cpu" || mode_ == "wall") {
      interval_ = CheckedMultiply(file_["interval"].Count(), kNanosPerMicro);
      segment.types.push_back(
          builder_.Derived(builder_.Type(mode_, "nanoseconds"), Derivation::kCountTimesPeriod));
      segment.period = {{std::string(mode_), "nanoseconds"}, interval_};
    } else if (mode_ == "object") {
      interval_ = file_["interval"] ? file_["interval"].Count() : 1;
      segment.types.push_back(builder_.Type("alloc_objects", "count"));
    } else if (mode_ != "custom") {
      file_["mode"].Reject("expected cpu, wall, object or custom");
    }
    return segment;
  }

  // A delta is the wall time before its sample, from when the last one had been recorded. So their
  // sum drifts, and the timestamps that came with 0.2.18 are better. They count from the machine's
  // boot, so that several sessions lie on one clock.
  void AddTimedSamples(const std::vector<StackCost>& runs, const JsonValue& deltas,
                       Segment& segment) {
    const JsonValue stamps = file_["raw_sample_timestamps"];
    const bool has_stamps = stamps && stamps.size() == deltas.size();
    const auto stamp = [&](size_t row) {
      return CheckedMultiply(stamps.At(row).Count(), kNanosPerMicro);
    };
    const int64_t start =
        has_stamps && stamps.size() > 0
            ? CheckedAdd(stamp(0), CheckedMultiply(deltas.At(0).Scaled(kNanosPerMicro), -1))
            : 0;
    int64_t now = start;
    for (const auto& [stack, count] : runs) {
      for (int64_t i = 0; i < count; ++i) {
        const size_t row = segment.size();
        const int64_t gap = deltas.At(row).Scaled(kNanosPerMicro);
        now = has_stamps ? stamp(row) : CheckedAdd(now, gap);
        const std::array<int64_t, 2> values = {1, mode_ == "wall" ? gap : interval_};
        segment.Add(stack, {}, std::span(values).first(segment.types.size()), now);
      }
    }
    if (mode_ == "wall") builder_.Derived(segment.types.back(), Derivation::kGapBefore);
    builder_.SetClock(Clock::kRelative);
    segment.span = {.start_ns = start, .duration_ns = CheckedAdd(now, CheckedMultiply(start, -1))};
  }

  JsonValue file_;
  std::string_view mode_;
  int64_t interval_ = 0;  // In nanoseconds, or in objects.
  ProfileBuilder builder_;
  CallGraph graph_;
  std::map<std::string_view, size_t> positions_;
};

bool LooksLikeStackprof(const Content& content) {
  return content.HasJsonKey("mode") &&
         (content.HasJsonKey("gc_samples") || content.HasJsonKey("missed_samples") ||
          (content.HasJsonKey("frames") && content.HasJsonKey("interval")));
}

std::vector<Profile> ReadStackprof(const Content& content) {
  const JsonDocument document(content.bytes());
  return OneRecord(StackprofReader(document.root()).Read());
}

}  // namespace

extern const Reader kStackprofReader = {
    .name = "stackprof",
    .looks_like = LooksLikeStackprof,
    .read = ReadStackprof,
};

}  // namespace stackproof
