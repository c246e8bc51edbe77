// Python's pstats, from cProfile, profile, yappi and profiling.sampling: a call graph, in seconds.
//
//   {(file, line, name): (primitive calls, calls, own time, inclusive time, {caller: CALLS})}
//
// CALLS has the first four figures for that caller alone. From `profile`, it is only a count. The
// sampler adds the entry {("__sampled__",): True}, and all its counts are of samples.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_graph.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/pstats/marshal.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

int64_t Nanos(Real seconds) { return CheckedRound(seconds * kNanosPerSecond); }

bool IsSamplersMark(const MarshalValue& key) {
  return key.kind == MarshalValue::Kind::kTuple && key.items.size() == 1 &&
         key.items[0]->text == "__sampled__";
}

struct Entry {
  const MarshalValue* key;
  Real own_count;  // Primitive calls, or the samples in which it was the leaf.
  Real count;
  Real own_seconds;
  Real seconds;
  const std::vector<const MarshalValue*>* callers;
};

// The seconds that a sample stands for, if that is the same in all entries.
std::optional<Real> IntervalOf(const std::vector<Entry>& entries) {
  const auto first = std::ranges::find_if(entries, [](const Entry& e) { return e.own_count > 0; });
  if (first == entries.end()) return std::nullopt;
  const Real interval = first->own_seconds / first->own_count;
  const bool fits_all = std::ranges::all_of(entries, [&](const Entry& entry) {
    return std::abs(entry.own_seconds - entry.own_count * interval) < interval / 1000;
  });
  return fits_all ? std::optional(interval) : std::nullopt;
}

class PstatsReader {
 public:
  Profile Read(std::string_view bytes) && {
    const std::deque<MarshalValue> values = ReadMarshal(bytes);
    const std::vector<Entry> entries = ReadEntries(values.front(), bytes.size());
    if (is_sampled_) interval_ = IntervalOf(entries);
    for (const Entry& entry : entries) AddFunction(entry);
    for (const auto& [ends, cost] : calls_) graph_.calls.push_back({ends.first, ends.second, cost});

    NoteUnnamedClock("wall", builder_);
    Segment& segment = builder_.AddSegment(
        {builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kCallGraph)});
    if (interval_) {
      builder_.SetDefaultType(segment.types[0]);
      segment.types.push_back(
          builder_.Derived(builder_.Type("samples", "count"), Derivation::kCallGraph));
      segment.period = {{"wall", "nanoseconds"}, Nanos(*interval_)};
    }
    for (const auto& [stack, cost] : RebuildStacks(graph_, builder_)) {
      if (interval_) {
        segment.Add(stack, {}, {{Nanos(static_cast<Real>(cost) * *interval_), cost}});
      } else {
        segment.Add(stack, {}, {&cost, 1});
      }
      const auto frames = builder_.tables().stacks[stack];
      if (std::ranges::none_of(frames,
                               [&](FrameId frame) { return split_by_count_.contains(frame); }))
        continue;
      builder_.MarkEstimated(stack);
      // Not even the calls' costs are known, so as in a cycle only the stack's ends are certain.
      for (const FrameId frame : frames)
        builder_.MarkRecursive(builder_.tables().At(frame).function);
    }
    CountEstimatedStacks(builder_);
    return std::move(builder_).Finish();
  }

 private:
  std::vector<Entry> ReadEntries(const MarshalValue& file, size_t file_size) {
    const auto& items = file.Dict();
    std::vector<Entry> entries;
    size_t callers = 0;
    for (size_t i = 0; i < items.size(); i += 2) {
      if (IsSamplersMark(*items[i])) {
        is_sampled_ = true;
        continue;
      }
      const auto& figures = items[i + 1]->Tuple(5);
      entries.push_back({items[i], figures[0]->Number(), figures[1]->Number(), figures[2]->Number(),
                         figures[3]->Number(), &figures[4]->Dict()});
      // References could make a small file list the same callers over and over.
      callers += entries.back().callers->size();
      if (callers > file_size) Fail("it lists more callers than it has bytes");
    }
    return entries;
  }

  size_t PositionOf(const MarshalValue& key) {
    const auto& parts = key.Tuple(3);
    const std::string_view file = parts[0]->Text();  // "~" for a function in C.
    // `python -m profile` names one entry by the program's code.
    const std::string name = parts[2]->kind == MarshalValue::Kind::kCode
                                 ? fmt::format("<code object {}>", parts[2]->text)
                                 : std::string(parts[2]->Text());
    const FrameId frame =
        builder_.Locate({name, file == "~" ? "" : file, CheckedRound(parts[1]->Number())});
    const auto [known, is_new] = positions_.try_emplace(frame, positions_.size());
    if (is_new) graph_.functions.push_back({frame});
    return known->second;
  }

  // The graph of a sampler is in samples, so that no stack gets a part of one.
  int64_t CostOf(Real seconds) const {
    return interval_ ? CheckedRound(seconds / *interval_) : Nanos(seconds);
  }

  void AddFunction(const Entry& entry) {
    const size_t function = PositionOf(*entry.key);
    int64_t& self = graph_.functions[function].self;
    self = CheckedAdd(self, CostOf(entry.own_seconds));
    const auto& callers = *entry.callers;
    for (size_t i = 0; i < callers.size(); i += 2) {
      const MarshalValue& calls = *callers[i + 1];
      const bool is_count = calls.kind != MarshalValue::Kind::kTuple;
      const Real seconds = is_count
                               ? entry.seconds * calls.Number() / std::max<Real>(entry.count, 1)
                               : calls.Tuple(4)[3]->Number();
      if (is_count && !is_sampled_ && callers.size() > 2)
        split_by_count_.insert(graph_.functions[function].frame);
      int64_t& cost = calls_[{PositionOf(*callers[i]), function}];
      cost = CheckedAdd(cost, CostOf(seconds));
    }
  }

  ProfileBuilder builder_;
  bool is_sampled_ = false;
  std::optional<Real> interval_;
  CallGraph graph_;
  std::unordered_map<FrameId, size_t> positions_;
  std::map<std::pair<size_t, size_t>, int64_t> calls_;
  // Functions with several callers, of which the file says how often each called, but not for how
  // long.
  std::unordered_set<FrameId> split_by_count_;
};

// A dict whose first key is a tuple of three, or the sampler's mark. The high bit of a type only
// allows references.
bool LooksLikePstats(const Content& content) {
  const std::string_view bytes = content.bytes();
  const auto type = [&](size_t i) { return static_cast<uint8_t>(bytes[i]) & 0x7FU; };
  return bytes.size() > 3 && type(0) == '{' && (type(1) == '(' || type(1) == ')') &&
         (bytes[2] == 3 || bytes.substr(0, 32).find("__sampled__") != std::string_view::npos);
}

}  // namespace

extern const Reader kPstatsReader = {
    .name = "pstats",
    .looks_like = LooksLikePstats,
    .read = [](const Content& content) { return OneRecord(PstatsReader().Read(content.bytes())); },
};

}  // namespace stackproof
