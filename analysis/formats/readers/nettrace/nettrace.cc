// .NET's .nettrace: what the events of its sampler and its runtime mean.

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/nettrace/rounds.h"
#include "analysis/formats/readers/nettrace/stream.h"
#include "analysis/profile/labels.h"

namespace stackproof {
namespace {

constexpr std::string_view kSampler = "Microsoft-DotNETCore-SampleProfiler";
constexpr std::string_view kRuntime = "Microsoft-Windows-DotNETRuntime";
constexpr std::string_view kRundown = "Microsoft-Windows-DotNETRuntimeRundown";
constexpr uint64_t kAllocationTick = 10;
constexpr uint64_t kObjectAllocationHigh = 20;
constexpr uint64_t kObjectAllocationLow = 32;
constexpr uint64_t kMethodLoad = 143;
constexpr uint64_t kMethodAtEnd = 144;
constexpr uint64_t kAllocationSampled = 303;

// Each allocated byte has the same chance to be sampled. So an object stands for its size, divided
// by the chance that any of its bytes was.
int64_t UnsampledBytes(uint64_t size) {
  constexpr double kChance = 1.0 / 102'400;
  if (size == 0) Fail("a sampled allocation has no size");
  const auto bytes = static_cast<double>(size);
  return CheckedRound(bytes / -std::expm1(bytes * std::log1p(-kChance)));
}

class NettraceReader {
 public:
  Profile Read(std::string_view file) && {
    facts_ = ReadNettraceStream(file, [&](NettraceEvent& event) { ReadEvent(event); });
    if (samples_.empty() && ticks_.empty() && sampled_allocations_.empty()) {
      Fail("the trace {}", facts_.is_cut_short ? "is cut short before its first sample"
                                               : "has no samples and no allocation events");
    }
    if (facts_.is_cut_short)
      builder_.CountLoss(loss::kCutShort, "trace has no end mark, as when its process died");
    builder_.CountLoss(loss::kLostSamples, "events were dropped by the runtime",
                       facts_.dropped_events);
    const Span span = WholeSpan();
    AddSamples(span);
    AddAllocations(sampled_allocations_, "alloc_", span);
    // Both kinds measure the same thing, and must not add up.
    AddAllocations(ticks_, sampled_allocations_.empty() ? "alloc_" : "tick-", span);
    return std::move(builder_).Finish();
  }

 private:
  // Methods are named last of all, so stacks stay addresses until then.
  struct Row {
    uint64_t thread;
    int64_t unix_ns;
    std::string_view stack;
    Label label;
    int64_t bytes = 0;
  };
  struct Method {
    uint64_t size;
    FrameId frame;
  };

  void ReadEvent(NettraceEvent& event) {
    const auto& [provider, id, version] = event.type;
    if (provider == kRundown) {
      rundown_ns_ = std::min(rundown_ns_, event.unix_ns);
    } else {
      first_ns_ = std::min(first_ns_, event.unix_ns);
      last_ns_ = std::max(last_ns_, event.unix_ns);
    }
    ByteCursor& payload = event.payload;
    if (provider == kSampler && id == 0) {
      const uint64_t code = payload.LittleEndian(4);
      if (code == 0) return builder_.CountLoss(loss::kLostSamples, "samples failed");
      samples_.push_back({event.thread, event.unix_ns, event.stack,
                          builder_.TextLabel("code", code == 1 ? "external" : "managed")});
    } else if (provider == kRuntime && id == kAllocationTick && version >= 2) {
      payload.Bytes(10);
      const auto bytes = static_cast<int64_t>(payload.LittleEndian(8));
      payload.Bytes(event.pointer_size);
      ticks_.push_back({event.thread, event.unix_ns, event.stack,
                        builder_.TextLabel("allocation class", TakeNettraceText(payload)), bytes});
    } else if (provider == kRuntime && id == kAllocationSampled) {
      payload.Bytes(6 + event.pointer_size);
      const Label type = builder_.TextLabel("allocation class", TakeNettraceText(payload));
      payload.Bytes(event.pointer_size);
      sampled_allocations_.push_back({event.thread, event.unix_ns, event.stack, type,
                                      UnsampledBytes(payload.LittleEndian(8))});
    } else if (provider == kRuntime && id == kAllocationTick) {
      builder_.CountLoss(loss::kUnread, "allocation ticks are of a version that is not read");
    } else if (provider == kRuntime &&
               (id == kObjectAllocationHigh || id == kObjectAllocationLow)) {
      builder_.CountLoss(loss::kNotSamples, "GCSampledObjectAllocation events are left out");
    } else if ((id == kMethodLoad && provider == kRuntime) ||
               ((id == kMethodLoad || id == kMethodAtEnd) && provider == kRundown)) {
      payload.Bytes(16);
      const uint64_t start = payload.LittleEndian(8);
      const uint64_t size = payload.LittleEndian(4);
      payload.Bytes(8);
      const std::string owner = TakeNettraceText(payload);
      methods_[start] = {size, builder_.Frame(owner + "." + TakeNettraceText(payload))};
    }
  }

  FrameId FrameAt(uint64_t address) {
    if (const auto after = methods_.upper_bound(address); after != methods_.begin()) {
      const auto& [start, method] = *std::prev(after);
      // A call that ends a method returns to just past it.
      if (address - start <= method.size) return method.frame;
    }
    builder_.CountLoss(loss::kNoSymbol, kAddressLoss);
    return builder_.AddressFrame(address);
  }

  StackId StackOf(std::string_view addresses) {
    const auto [known, is_new] = stacks_.try_emplace(addresses.data());
    if (!is_new) return known->second;
    std::vector<FrameId> frames;
    for (ByteCursor input(addresses); input.left() > 0;)
      frames.push_back(FrameAt(input.LittleEndian(facts_.pointer_size)));
    std::ranges::reverse(frames);
    return known->second = builder_.Stack(frames);
  }

  void Add(const Row& row, int64_t amount, Segment& segment) {
    const LabelSetId labels =
        builder_.LabelSet({row.label, builder_.NumberLabel(kProcessIdKey, facts_.process_id),
                           builder_.NumberLabel(kThreadIdKey, static_cast<int64_t>(row.thread))});
    segment.Add(StackOf(row.stack), labels, {{1, amount}}, row.unix_ns);
  }

  // The rundown is written after sampling has stopped. Any event before it counts, so that a
  // sampler that stops early does not shorten the time that it is held to.
  Span WholeSpan() const {
    int64_t end = std::min(last_ns_, rundown_ns_);
    for (const auto* rows : {&samples_, &ticks_, &sampled_allocations_}) {
      for (const Row& row : *rows) end = std::max(end, row.unix_ns);
    }
    return {.start_ns = first_ns_, .duration_ns = CheckedSubtract(end, first_ns_)};
  }

  void AddSamples(const Span& span) {
    std::ranges::stable_sort(samples_, {}, &Row::unix_ns);
    std::vector<ThreadVisit> visits;
    visits.reserve(samples_.size());
    for (const Row& row : samples_) visits.push_back({row.thread, row.unix_ns});
    const std::vector<int64_t> lengths = RoundLengths(visits, facts_.sampling_period_ns);
    std::map<uint64_t, Segment*> by_thread;
    for (size_t i = 0; i < samples_.size(); ++i) {
      Segment*& segment = by_thread[samples_[i].thread];
      if (segment == nullptr) {
        segment = &builder_.AddSegment(
            {builder_.Type("samples", "count"),
             builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kGapAfter)},
            span);
        segment->period = {{"wall", "nanoseconds"}, facts_.sampling_period_ns};
      }
      Add(samples_[i], lengths[i], *segment);
    }
  }

  void AddAllocations(const std::vector<Row>& rows, const std::string& prefix, const Span& span) {
    if (rows.empty()) return;
    Segment& segment = builder_.AddSegment(
        {builder_.Type(prefix + "samples", "count"), builder_.Type(prefix + "space", "bytes")},
        span);
    for (const Row& row : rows) Add(row, row.bytes, segment);
  }

  ProfileBuilder builder_;
  NettraceFacts facts_;
  int64_t first_ns_ = INT64_MAX;
  int64_t last_ns_ = INT64_MIN;
  int64_t rundown_ns_ = INT64_MAX;  // When it began.
  std::vector<Row> samples_;
  std::vector<Row> ticks_;
  std::vector<Row> sampled_allocations_;
  std::map<uint64_t, Method> methods_;               // By where their code starts.
  std::unordered_map<const char*, StackId> stacks_;  // By where the file has them.
};

}  // namespace

extern const Reader kNettraceReader = {
    .name = "nettrace",
    .looks_like =
        [](const Content& content) {
          return content.bytes().starts_with(kNettraceMagic) && !content.is_text();
        },
    .read =
        [](const Content& content) { return OneRecord(NettraceReader().Read(content.bytes())); },
};

}  // namespace stackproof
