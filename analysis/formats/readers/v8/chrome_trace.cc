// Chrome's and Node's traces. Among their events, a Profile starts V8's sampling of a thread, and
// ProfileChunks of the same id add nodes and samples. Older ones have a whole CpuProfile. Other
// programs write the samples of trace_samples.h.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/line_dealer.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/v8/cpu_profile.h"
#include "analysis/formats/readers/v8/nodes.h"
#include "analysis/formats/readers/v8/trace_samples.h"
#include "analysis/profile/labels.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using InProcess = std::pair<std::string, std::string>;  // A process, and a thread or an id in it.

InProcess ThreadOf(const JsonValue& event) { return {event["pid"].Id(), event["tid"].Id()}; }

InProcess ProfileOf(const JsonValue& event) {
  return {event["pid"].Id(), event["id"].Or(event["id2"]["local"]).Id()};
}

Exact TimeOf(const JsonValue& event) { return event["ts"].Number(); }

JsonValue ListIn(const JsonValue& chunk, std::string_view key) {
  return chunk["args"]["data"]["cpuProfile"][key];
}

size_t SamplesIn(const JsonValue& chunk) {
  const JsonValue samples = ListIn(chunk, "samples");
  return samples ? samples.size() : 0;
}

bool HasRoot(const JsonValue& chunk) {
  return std::ranges::any_of(ListIn(chunk, "nodes").ItemsOrNone(),
                             [](const JsonValue& node) { return !node["parent"]; });
}

class TraceReader {
 public:
  Profile Read(const JsonValue& root) && {
    const JsonValue events = root.is_list() ? root : root["traceEvents"];
    if (!root.is_list() && root["stackFrames"]) {
      has_stack_frames_ = true;
      samples_ = root["samples"].ItemsOrNone();
    }
    for (const JsonValue& event : has_stack_frames_ ? events.ItemsOrNone() : events.Items())
      Sort(event);
    for (auto& [id, chunks] : chunks_) std::ranges::stable_sort(chunks, {}, TimeOf);
    for (auto& [id, times] : starts_) std::ranges::sort(times);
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
    if (!samples_.empty()) {
      AddTraceSamples(
          root["stackFrames"], samples_, [&](const JsonValue& sample) { return LabelsOf(sample); },
          builder_);
    } else if (profiles_.empty()) {
      if (!chunks_.empty())
        chunks_.begin()->second.front().Reject("no Profile event starts this chunk's profile");
      events.Reject("the trace has no CPU profile, and its other events are not read");
    }
    for (const auto& [id, chunks] : chunks_) {
      if (!starts_.contains(id)) CountStrays(chunks);
    }
    builder_.CountLoss(loss::kCutShort,
                       "ids name nodes that the trace lacks, so it has lost events", missing_);
    return std::move(builder_).Finish();
  }

 private:
  void Sort(const JsonValue& event) {
    const std::string_view name = event["name"].TextOr("");
    const std::string_view phase = event["ph"].TextOr("");
    const auto is_v8s = [&] {
      return phase == "P" ||
             event["cat"].TextOr("").find("v8.cpu_profiler") != std::string_view::npos;
    };
    if (name == "thread_name" && phase == "M") {
      // A trace without private data has a text in place of the arguments.
      if (event["args"].is_object())
        thread_names_[ThreadOf(event)] = event["args"]["name"].TextOr("");
    } else if (name == "ProfileChunk" && is_v8s()) {
      chunks_[ProfileOf(event)].push_back(event);
    } else if (name == "Profile" && is_v8s()) {
      profiles_.push_back(event);
      starts_[ProfileOf(event)].push_back(StartOf(event));
    } else if (name == "CpuProfile" && event["args"]["data"]["cpuProfile"]) {
      profiles_.push_back(event);
    } else if (phase == "P" && has_stack_frames_ && event["sf"]) {
      samples_.push_back(event);
    }
  }

  static Exact StartOf(const JsonValue& event) {
    return event["ts"].Or(event["args"]["data"]["startTime"]).Number();
  }

  // An id can be used again once its profile has ended.
  std::span<const JsonValue> ChunksOf(const JsonValue& start_event) {
    const std::vector<JsonValue>& all = chunks_[ProfileOf(start_event)];
    const std::vector<Exact>& starts = starts_[ProfileOf(start_event)];
    const auto [own, next] = std::ranges::equal_range(starts, StartOf(start_event));
    if (next - own > 1) start_event.Reject("another Profile event has this id and this time");
    const auto from = [&](auto start) {
      if (start == starts.begin()) return all.begin();
      return start == starts.end() ? all.end() : std::ranges::lower_bound(all, *start, {}, TimeOf);
    };
    return {from(own), from(next)};
  }

  // Chunks that no Profile event starts. A recording of DevTools can begin with the last chunk of
  // the one before it. Anything more is a profile whose start was lost.
  void CountStrays(const std::vector<JsonValue>& chunks) {
    const auto filled = std::ranges::count_if(chunks, SamplesIn);
    for (const JsonValue& chunk : chunks) {
      const bool is_left_over =
          filled == 1 && !HasRoot(chunk) && first_chunk_ && TimeOf(chunk) < *first_chunk_;
      builder_.CountLoss(
          is_left_over ? loss::kNotSamples : loss::kCutShort,
          is_left_over ? "samples belong to an earlier recording, and are left out"
                       : "samples are left out, since the trace has lost their profile's start",
          SamplesIn(chunk));
    }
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
    const std::span<const JsonValue> chunks = ChunksOf(start_event);
    if (!chunks.empty() && (!first_chunk_ || TimeOf(chunks.front()) < *first_chunk_))
      first_chunk_ = TimeOf(chunks.front());
    std::vector<JsonValue> lists;
    for (const JsonValue& chunk : chunks) {
      if (const JsonValue list = ListIn(chunk, "nodes")) lists.push_back(list);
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
      if (samples.size() != deltas.size()) {
        data.Reject(fmt::format("it has {} for {}", Plural(deltas.size(), "time"),
                                Plural(samples.size(), "sample")));
      }
      for (size_t i = 0; i < samples.size(); ++i) {
        const auto node = by_id.Find(samples[i].Integer());
        if (!node) ++missing_;
        const StackId stack = node ? tree.StackOf(*node) : StackId{};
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
  std::map<InProcess, std::vector<Exact>> starts_;  // Of the Profile events with each id.
  std::map<InProcess, std::vector<JsonValue>> chunks_;
  std::optional<Exact> first_chunk_;  // When the first chunk of any profile came.
  bool has_stack_frames_ = false;
  std::vector<JsonValue> samples_;  // Those that name stack frames.
  std::map<InProcess, std::string_view> thread_names_;
  std::map<InProcess, std::pair<int64_t, int64_t>> covered_;
};

bool LooksLikeTrace(const Content& content) {
  if (content.is_json()) {
    return content.HasJsonKey("traceEvents") ||
           (content.HasJsonKey("stackFrames") && content.HasJsonKey("samples"));
  }
  std::string_view text = Trim(content.bytes());
  if (!content.is_text() || !TakePrefix(text, "[")) return false;
  text = Trim(text);
  TakePrefix(text, "{},");  // This spares a writer from treating its first event apart.
  return Content(text).HasJsonKey("ph");
}

// A bare list of events may have a comma after its last, and needs no "]". Empty if `text` is not
// such a list.
std::string WithListClosed(std::string_view text) {
  const auto trim_end = [&] { text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1); };
  if (!Trim(text).starts_with('[')) return "";
  trim_end();
  const bool is_closed = text.ends_with(']');
  if (is_closed) text.remove_suffix(1);
  trim_end();
  if (text.ends_with(',')) return std::string(text.substr(0, text.size() - 1)) + "]";
  return is_closed ? "" : std::string(text) + "]";
}

std::vector<Profile> ReadTrace(const Content& content) {
  const std::string closed = WithListClosed(content.bytes());
  const JsonDocument document(closed.empty() ? content.bytes() : closed);
  return OneRecord(TraceReader().Read(document.root()));
}

}  // namespace

extern const Reader kChromeTraceReader = {
    .name = "chrome-trace",
    .looks_like = LooksLikeTrace,
    .read = ReadTrace,
};

}  // namespace stackproof
