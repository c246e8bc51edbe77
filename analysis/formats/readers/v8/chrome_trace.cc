// Chrome's and Node's traces. Among their events, a Profile starts V8's sampling of a thread, and
// ProfileChunks of the same id add nodes and samples. Older ones have a whole CpuProfile.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/line_dealer.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/v8/cpu_profile.h"
#include "analysis/formats/readers/v8/nodes.h"
#include "analysis/profile/labels.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using InProcess = std::pair<std::string, std::string>;  // A process, and a thread or an id in it.

InProcess ThreadOf(const JsonValue& event) { return {event["pid"].Id(), event["tid"].Id()}; }

class TraceReader {
 public:
  Profile Read(const JsonValue& events) && {
    for (const JsonValue& event : events.Items()) Sort(event);
    for (const JsonValue& event : profiles_) {
      event.Within([&] {
        const JsonValue whole = event["args"]["data"]["cpuProfile"];
        const Segment& segment =
            event["name"].Text() == "CpuProfile"
                ? v8::AddCpuProfile(whole, LabelsOf(event), builder_, &missing_)
                : AddChunks(event);
        NoteOverlap(ThreadOf(event), segment);
      });
    }
    if (!chunks_.empty())
      chunks_.begin()->second.front().Reject("no Profile event starts this chunk's profile");
    if (profiles_.empty())
      events.Reject("the trace has no CPU profile of V8, and its other events are not read");
    builder_.CountLoss(loss::kCutShort,
                       "ids name nodes that the trace lacks, so it has lost events", missing_);
    return std::move(builder_).Finish();
  }

 private:
  void Sort(const JsonValue& event) {
    const std::string_view name = event["name"].TextOr("");
    const std::string_view phase = event["ph"].TextOr("");
    if (name == "thread_name" && phase == "M")
      thread_names_[ThreadOf(event)] = event["args"]["name"].TextOr("");
    if (name == "ProfileChunk" && phase == "P")
      chunks_[{event["pid"].Id(), event["id"].Id()}].push_back(event);
    if ((name == "Profile" && phase == "P") ||
        (name == "CpuProfile" && event["args"]["data"]["cpuProfile"]))
      profiles_.push_back(event);
  }

  LabelSetId LabelsOf(const JsonValue& event) {
    const InProcess thread = ThreadOf(event);
    std::vector<Label> labels;
    AppendId(kProcessIdKey, thread.first, builder_, labels);
    AppendId(kThreadIdKey, thread.second, builder_, labels);
    AppendText(kThreadNameKey, thread_names_[thread], builder_, labels);
    return builder_.LabelSet(labels);
  }

  const Segment& AddChunks(const JsonValue& start_event) {
    std::vector<JsonValue> chunks;
    if (auto own = chunks_.extract({start_event["pid"].Id(), start_event["id"].Id()}))
      chunks = std::move(own.mapped());
    std::ranges::stable_sort(chunks, {},
                             [](const JsonValue& chunk) { return chunk["ts"].Number(); });
    std::vector<JsonValue> lists;
    for (const JsonValue& chunk : chunks) {
      if (const JsonValue list = chunk["args"]["data"]["cpuProfile"]["nodes"])
        lists.push_back(list);
    }
    auto [tree, by_id] =
        v8::ReadListedNodes(lists, &missing_, builder_, [](size_t, const JsonValue&) {});

    int64_t start =
        start_event["args"]["data"]["startTime"].Or(start_event["ts"]).Scaled(kNanosPerMicro);
    int64_t now = start;
    int64_t end = start;
    std::vector<StackId> stacks;
    std::vector<int64_t> times;
    for (const JsonValue& chunk : chunks) {
      const JsonValue data = chunk["args"]["data"];
      if (data["endTime"]) end = std::max(end, data["endTime"].Scaled(kNanosPerMicro));
      const std::vector<JsonValue> samples = data["cpuProfile"]["samples"].ItemsOrNone();
      const std::vector<JsonValue> deltas = data["timeDeltas"].ItemsOrNone();
      if (samples.size() != deltas.size())
        data.Reject(fmt::format("it has {} times for {} samples", deltas.size(), samples.size()));
      for (size_t i = 0; i < samples.size(); ++i) {
        const auto node = by_id.find(samples[i].Integer());
        if (node == by_id.end()) ++missing_;
        const StackId stack = node == by_id.end() ? StackId{} : tree.StackOf(node->second);
        const uint32_t line = data["lines"] ? ValidLine(LineOf(data["lines"].At(i))) : 0;
        stacks.push_back(
            line == 0 || stack == StackId{} ? stack : LineDealer::AtLine(stack, line, builder_));
        times.push_back(now = CheckedAdd(now, deltas[i].Scaled(kNanosPerMicro)));
        start = std::min(start, now);
        end = std::max(end, now);
      }
    }
    Segment& segment = v8::AddCpuSegment(start, end, builder_);
    const LabelSetId labels = LabelsOf(start_event);
    const std::vector<int64_t> gaps = GapsAfter(times, end);
    for (size_t i = 0; i < stacks.size(); ++i)
      segment.Add(stacks[i], labels, {{1, gaps[i]}}, times[i]);
    return segment;
  }

  // A page can profile itself while DevTools profiles it too.
  void NoteOverlap(const InProcess& thread, const Segment& segment) {
    if (segment.size() == 0) return;
    const int64_t start = segment.span.start_ns.value_or(0);
    const int64_t end = CheckedAdd(start, segment.span.duration_ns);
    const auto [covered, is_first] = covered_.try_emplace(thread, start, end);
    auto& [from, to] = covered->second;
    if (!is_first && start < to && from < end)
      builder_.CountLoss(
          loss::kRepeatedChunk,
          "profiles cover a thread at the same time as another, so its time counts twice");
    covered->second = {std::min(from, start), std::max(to, end)};
  }

  ProfileBuilder builder_;
  uint64_t missing_ = 0;  // A full trace buffer drops chunks, with the nodes that they bring.
  std::vector<JsonValue> profiles_;
  std::map<InProcess, std::vector<JsonValue>> chunks_;
  std::map<InProcess, std::string_view> thread_names_;
  std::map<InProcess, std::pair<int64_t, int64_t>> covered_;
};

bool LooksLikeTrace(const Content& content) {
  if (content.is_json()) return content.HasJsonKey("traceEvents");
  const std::string_view text = Trim(content.bytes());
  return content.is_text() && text.starts_with('[') && Content(text.substr(1)).HasJsonKey("ph");
}

std::vector<Profile> ReadTrace(const Content& content) {
  const JsonDocument document(content.bytes());
  const JsonValue root = document.root();
  return OneRecord(TraceReader().Read(root.is_list() ? root : root["traceEvents"]));
}

}  // namespace

extern const Reader kChromeTraceReader = {
    .name = "chrome-trace",
    .looks_like = LooksLikeTrace,
    .read = ReadTrace,
};

}  // namespace stackproof
