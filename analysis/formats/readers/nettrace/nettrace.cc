// .NET's .nettrace: what the events of its sampler and its runtime mean.

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/nettrace/stream.h"
#include "analysis/profile/labels.h"

namespace stackproof {
namespace {

constexpr std::string_view kSampler = "Microsoft-DotNETCore-SampleProfiler";
constexpr std::string_view kRuntime = "Microsoft-Windows-DotNETRuntime";
constexpr std::string_view kRundown = "Microsoft-Windows-DotNETRuntimeRundown";
constexpr uint64_t kAllocationTick = 10;
constexpr uint64_t kMethodLoad = 143;
constexpr uint64_t kMethodAtEnd = 144;

class NettraceReader {
 public:
  Profile Read(std::string_view file) && {
    facts_ = ReadNettraceStream(file, [&](NettraceEvent& event) { ReadEvent(event); });
    if (samples_.empty() && allocations_.empty())
      Fail("the trace has no samples and no allocation events");
    builder_.CountLoss(loss::kLostSamples, "events were dropped by the runtime",
                       facts_.dropped_events);
    for (const auto& [thread, rows] : samples_) AddSamples(rows);
    if (!allocations_.empty()) AddAllocations();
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
    first_ns_ = std::min(first_ns_, event.unix_ns);
    last_ns_ = std::max(last_ns_, event.unix_ns);
    const auto& [provider, id, version] = event.type;
    ByteCursor& payload = event.payload;
    if (provider == kSampler && id == 0) {
      const uint64_t code = payload.LittleEndian(4);
      if (code == 0) return builder_.CountLoss(loss::kLostSamples, "samples failed");
      samples_[event.thread].push_back(
          {event.thread, event.unix_ns, event.stack,
           builder_.TextLabel("code", code == 1 ? "external" : "managed")});
    } else if (provider == kRuntime && id == kAllocationTick && version >= 2) {
      payload.Bytes(10);
      const auto bytes = static_cast<int64_t>(payload.LittleEndian(8));
      payload.Bytes(event.pointer_size);
      allocations_.push_back({event.thread, event.unix_ns, event.stack,
                              builder_.TextLabel("allocation class", TakeNettraceText(payload)),
                              bytes});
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

  Span WholeSpan() const {
    return {.start_ns = first_ns_, .duration_ns = CheckedSubtract(last_ns_, first_ns_)};
  }

  // The sampler sleeps for its period after each round, so samples x period would be too little.
  void AddSamples(const std::vector<Row>& rows) {
    Segment& segment = builder_.AddSegment(
        {builder_.Type("samples", "count"),
         builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kGapAfter)},
        WholeSpan());
    segment.period = {{"wall", "nanoseconds"}, facts_.sampling_period_ns};
    std::vector<int64_t> times(rows.size());
    std::ranges::transform(rows, times.begin(), &Row::unix_ns);
    const std::vector<int64_t> gaps = GapsAfter(times, first_ns_);
    for (size_t i = 0; i < rows.size(); ++i) Add(rows[i], gaps[i], segment);
  }

  void AddAllocations() {
    Segment& segment = builder_.AddSegment(
        {builder_.Type("alloc_samples", "count"), builder_.Type("alloc_space", "bytes")},
        WholeSpan());
    for (const Row& row : allocations_) Add(row, row.bytes, segment);
  }

  ProfileBuilder builder_;
  NettraceFacts facts_;
  int64_t first_ns_ = INT64_MAX;
  int64_t last_ns_ = INT64_MIN;
  std::map<uint64_t, std::vector<Row>> samples_;  // By thread.
  std::vector<Row> allocations_;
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
