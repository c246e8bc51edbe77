// Python's pstats, from cProfile, profile and yappi: a call graph, in seconds.
//
//   {(file, line, name): (primitive calls, calls, own time, inclusive time, {caller: CALLS})}
//
// CALLS has the first four figures for that caller alone. From `profile`, it is only a count.

#include <map>
#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_graph.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/pstats/marshal.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

int64_t Nanos(Real seconds) { return CheckedRound(seconds * kNanosPerSecond); }

class PstatsReader {
 public:
  Profile Read(std::string_view bytes) && {
    const std::deque<MarshalValue> values = ReadMarshal(bytes);
    const auto& entries = values.front().Dict();
    size_t callers = 0;
    for (size_t i = 0; i < entries.size(); i += 2) {
      const auto& figures = entries[i + 1]->Tuple(5);
      // References could make a small file list the same callers over and over.
      callers += figures[4]->Dict().size();
      if (callers > bytes.size()) Fail("it lists more callers than it has bytes");
      AddFunction(PositionOf(*entries[i]), figures);
    }
    for (const auto& [ends, cost] : calls_) graph_.calls.push_back({ends.first, ends.second, cost});

    NoteUnnamedClock("wall", builder_);
    Segment& segment = builder_.AddSegment(
        {builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kCallGraph)});
    for (const auto& [stack, cost] : RebuildStacks(graph_, builder_))
      segment.Add(stack, {}, {&cost, 1});
    CountEstimatedStacks(builder_);
    return std::move(builder_).Finish();
  }

 private:
  size_t PositionOf(const MarshalValue& key) {
    const auto& parts = key.Tuple(3);
    const std::string_view file = parts[0]->Text();  // "~" for a function in C.
    const FrameId frame = builder_.Locate(
        {parts[2]->Text(), file == "~" ? "" : file, CheckedRound(parts[1]->Number())});
    const auto [known, is_new] = positions_.try_emplace(frame, positions_.size());
    if (is_new) graph_.functions.push_back({frame});
    return known->second;
  }

  void AddFunction(size_t function, const std::vector<const MarshalValue*>& figures) {
    int64_t& self = graph_.functions[function].self;
    self = CheckedAdd(self, Nanos(figures[2]->Number()));
    const auto& callers = figures[4]->Dict();
    for (size_t i = 0; i < callers.size(); i += 2) {
      const MarshalValue& calls = *callers[i + 1];
      const Real seconds =
          calls.kind == MarshalValue::Kind::kTuple
              ? calls.Tuple(4)[3]->Number()
              : figures[3]->Number() * calls.Number() / std::max<Real>(figures[1]->Number(), 1);
      int64_t& cost = calls_[{PositionOf(*callers[i]), function}];
      cost = CheckedAdd(cost, Nanos(seconds));
    }
  }

  ProfileBuilder builder_;
  CallGraph graph_;
  std::unordered_map<FrameId, size_t> positions_;
  std::map<std::pair<size_t, size_t>, int64_t> calls_;
};

// A dict whose first key is a tuple of three. The high bit of a type only allows references.
bool LooksLikePstats(const Content& content) {
  const std::string_view bytes = content.bytes();
  const auto type = [&](size_t i) { return static_cast<uint8_t>(bytes[i]) & 0x7FU; };
  return bytes.size() > 3 && type(0) == '{' && (type(1) == '(' || type(1) == ')') && bytes[2] == 3;
}

}  // namespace

extern const Reader kPstatsReader = {
    .name = "pstats",
    .looks_like = LooksLikePstats,
    .read = [](const Content& content) { return OneRecord(PstatsReader().Read(content.bytes())); },
};

}  // namespace stackproof
