// Sentry's sample format, v1 and v2, bare or in envelopes.
//
// Samples have no value. As in Sentry's backend, each lasts until the next one on its thread.

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/sentry/envelope.h"
#include "analysis/formats/readers/sentry/spans.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Ten periods at Sentry's 101 Hz. After a longer silence between chunks, the profiler was off or a
// chunk is missing, and that time is no stack's.
constexpr int64_t kMaxGapBetweenChunks = 100 * kNanosPerMilli;

// Sentry's own fixtures are trimmed by cutting their tables, so such a sample keeps its place.
constexpr std::string_view kMissingFrame = "<missing>";

struct Sample {
  int64_t time_ns;
  StackId stack;
  StringId thread_id;
  StringId queue;
};

// Samples without a break between them.
struct Stretch {
  int64_t start_ns = 0;
  int64_t end_ns = 0;
  std::vector<Sample> samples;
};

bool IsVersion2(const JsonValue& payload) {
  if (!payload["profile"]["samples"] && payload["platform"].TextOr("") == "android") {
    payload.Reject("it is an Android method trace, which is not in the sample format");
  }
  const std::string version = payload["version"].Id();
  if (version != "1" && version != "2") payload["version"].Reject("expected version 1 or 2");
  return version == "2";
}

// A v1 profile, or the chunks of one profiler.
class Recording {
 public:
  void AddProfile(const JsonValue& payload) {
    const JsonValue timestamp = payload["timestamp"];
    if (!timestamp) builder_.SetClock(Clock::kRelative);
    const int64_t origin = timestamp ? SentryTime(timestamp) : 0;
    Stretch& stretch = AddStretch(payload["profile"], [&](const JsonValue& sample) {
      const JsonValue elapsed =
          sample["elapsed_since_start_ns"].Or(sample["relative_timestamp_ns"]);
      return CheckedAdd(origin, elapsed.Count());
    });
    stretch.start_ns = origin;
    stretch.end_ns = std::max(stretch.end_ns, origin);
    payload.Within([&] { spans_ = SpansOfProfile(payload, origin); });
    // A profiler that stopped sampling early must not shorten the time that it is held to.
    for (const SentrySpan& span : spans_) {
      if (span.end_ns != SentrySpan().end_ns)
        stretch.end_ns = std::max(stretch.end_ns, span.end_ns);
    }
  }

  void AddChunk(const JsonValue& payload) {
    const std::string id = payload["chunk_id"].Id();
    if (!id.empty() && !chunk_ids_.insert(id).second) {
      builder_.CountLoss(loss::kRepeatedChunk,
                         "chunks repeat the chunk_id of another, and are left out");
      return;
    }
    AddStretch(payload["profile"],
               [](const JsonValue& sample) { return SentryTime(sample["timestamp"]); });
    if (stretches_.back().samples.empty()) stretches_.pop_back();
  }

  void AddSpan(const SentrySpan& span) { spans_.push_back(span); }

  // A v1 profile names its transaction. The item beside it adds the span id and the inner spans.
  void CompleteTransactions(const std::multimap<std::string, SentrySpan>& by_event) {
    for (size_t i = 0, named = spans_.size(); i < named; ++i) {
      for (auto [it, end] = by_event.equal_range(spans_[i].event_id); it != end; ++it) {
        if (!it->second.is_transaction) {
          spans_.push_back(it->second);
        } else if (spans_[i].span_id.empty()) {
          spans_[i].span_id = it->second.span_id;
        }
      }
    }
  }

  Profile Finish() && {
    const std::vector<TypeId> types = {
        builder_.Type("samples", "count"),
        builder_.Derived(builder_.Type("wall", "nanoseconds"), Derivation::kGapAfter)};
    SpanLabeler labeler(std::move(spans_), builder_);
    for (Stretch& stretch : JoinStretches()) {
      const Span span = {.start_ns = stretch.start_ns,
                         .duration_ns = CheckedSubtract(stretch.end_ns, stretch.start_ns)};
      std::ranges::stable_sort(stretch.samples, {}, &Sample::time_ns);
      AddSamples(stretch.samples, labeler, builder_.AddSegment(types, span));
    }
    return std::move(builder_).Finish();
  }

 private:
  FrameId ReadFrame(const JsonValue& frame) {
    if (!frame.is_object()) frame.Reject("expected an object");
    const auto first_of = [&](std::initializer_list<std::string_view> keys) {
      for (const std::string_view key : keys) {
        if (const auto text = frame[key].TextOr(""); !text.empty()) return text;
      }
      return std::string_view();
    };
    std::string_view name = first_of({"function", "name", "symbol"});
    if (name.empty()) {
      name = first_of({"instruction_addr"});
      if (!name.empty()) builder_.CountLoss(loss::kNoSymbol, kAddressLoss);
    }
    const std::string_view address =
        frame["instruction_addr"].is_text() ? frame["instruction_addr"].Text() : "";
    return builder_.Locate(
        {.name = name.empty() ? "<anonymous>" : name,
         .file = first_of({"filename", "file", "abs_path"}),
         .line = LineOf(frame["lineno"].Or(frame["line"])),
         .module = builder_.AddModule(first_of({"package", "module"})),
         .address = address.starts_with("0x")
                        ? ParseInteger<uint64_t>(address.substr(2), 16).value_or(0)
                        : 0});
  }

  std::vector<StackId> ReadStacks(const JsonValue& profile) {
    std::vector<FrameId> table;
    for (const JsonValue& frame : profile["frames"].ItemsOrNone())
      table.push_back(ReadFrame(frame));
    std::vector<StackId> stacks;
    profile["stacks"].ForEach([&](const JsonValue& stack) {
      std::vector<FrameId> frames;
      if (stack.is_object()) {
        for (const JsonValue& frame : stack["frames"].Items()) frames.push_back(ReadFrame(frame));
      } else {
        if (stack.size() != 0 && !profile["frames"]) profile.Reject("\"frames\" is missing");
        stack.ForEach([&](const JsonValue& index) {
          const auto at = static_cast<size_t>(index.Count());
          if (at >= table.size())
            builder_.CountLoss(loss::kDanglingIndex, "frames of stacks are not in the frame table");
          frames.push_back(at < table.size() ? table[at] : builder_.Frame(kMissingFrame));
        });
      }
      std::ranges::reverse(frames);
      stacks.push_back(builder_.Stack(frames));
    });
    return stacks;
  }

  template <typename TimeOf>
  Stretch& AddStretch(const JsonValue& profile, const TimeOf& time_of) {
    const std::vector<StackId> stacks = ReadStacks(profile);
    if (const JsonValue threads = profile["thread_metadata"]) {
      for (const auto& [id, thread] : threads.Members()) {
        const std::string_view name = thread["name"].TextOr("");
        if (!name.empty()) thread_names_[builder_.String(id)] = name;
      }
    }
    Stretch& stretch = stretches_.emplace_back();
    profile["samples"].ForEach([&](const JsonValue& sample) {
      const auto at = static_cast<size_t>(sample["stack_id"].Count());
      if (at >= stacks.size())
        builder_.CountLoss(loss::kDanglingIndex, "samples name a stack that is not in the table");
      if (!sample["thread_id"]) sample.Reject("\"thread_id\" is missing");
      const std::string queue = sample["queue_address"].Id();
      int64_t time_ns = 0;
      sample.Within([&] { time_ns = time_of(sample); });
      stretch.samples.push_back(
          {.time_ns = time_ns,
           .stack =
               at < stacks.size() ? stacks[at] : builder_.Stack({{builder_.Frame(kMissingFrame)}}),
           .thread_id = builder_.String(sample["thread_id"].Id()),
           .queue = builder_.String(profile["queue_metadata"][queue]["label"].TextOr(""))});
    });
    if (!stretch.samples.empty()) {
      const auto [first, last] = std::ranges::minmax(stretch.samples, {}, &Sample::time_ns);
      stretch.start_ns = first.time_ns;
      stretch.end_ns = last.time_ns;
    }
    return stretch;
  }

  std::vector<Stretch> JoinStretches() {
    std::ranges::stable_sort(stretches_, {}, &Stretch::start_ns);
    std::vector<Stretch> joined;
    for (Stretch& next : stretches_) {
      if (joined.empty() || Sum{next.start_ns} - joined.back().end_ns > kMaxGapBetweenChunks) {
        if (!joined.empty()) {
          const Sum gap = Sum{next.start_ns} - joined.back().end_ns;
          builder_.CountLoss(loss::kLostSamples,
                             "samples would have fitted between chunks, whose gaps have no time",
                             static_cast<uint64_t>(gap * 10 / kMaxGapBetweenChunks));
        }
        joined.push_back(std::move(next));
      } else {
        Stretch& last = joined.back();
        last.end_ns = std::max(last.end_ns, next.end_ns);
        last.samples.insert(last.samples.end(), next.samples.begin(), next.samples.end());
      }
    }
    return joined;
  }

  LabelSetId LabelsOf(const Sample& sample, const SpanLabeler& labeler) {
    const std::string thread_id = builder_.tables().Text(sample.thread_id);
    const std::string queue = builder_.tables().Text(sample.queue);
    std::vector<Label> labels;
    AppendId(kThreadIdKey, thread_id, builder_, labels);
    AppendText(kThreadNameKey, thread_names_[sample.thread_id], builder_, labels);
    AppendText("queue", queue, builder_, labels);
    labeler.AppendLabels(thread_id, labels);
    return builder_.LabelSet(std::move(labels));
  }

  void AddSamples(const std::vector<Sample>& samples, SpanLabeler& labeler, Segment& segment) {
    std::vector<int64_t> gaps(samples.size());
    std::map<StringId, size_t> latest;
    for (size_t i = 0; i < samples.size(); ++i) {
      size_t& before = latest.try_emplace(samples[i].thread_id, i).first->second;
      gaps[before] = CheckedSubtract(samples[i].time_ns, samples[before].time_ns);
      before = i;
    }
    std::map<std::pair<StringId, StringId>, LabelSetId> label_sets;
    for (size_t i = 0; i < samples.size(); ++i) {
      const Sample& sample = samples[i];
      if (labeler.AdvanceTo(sample.time_ns)) label_sets.clear();
      const auto [labels, is_new] = label_sets.try_emplace({sample.thread_id, sample.queue});
      if (is_new) labels->second = LabelsOf(sample, labeler);
      segment.Add(sample.stack, labels->second, {{1, gaps[i]}}, sample.time_ns);
    }
  }

  ProfileBuilder builder_;
  std::set<std::string> chunk_ids_;
  std::vector<Stretch> stretches_;
  std::vector<SentrySpan> spans_;
  std::map<StringId, std::string> thread_names_;
};

class SentryReader {
 public:
  void AddPayload(const JsonValue& payload) {
    if (!IsVersion2(payload)) {
      v1_profiles_.push_back(&recordings_.emplace_back());
      v1_profiles_.back()->AddProfile(payload);
      return;
    }
    Recording*& recording = by_profiler_[Uuid(payload["profiler_id"].Id())];
    if (recording == nullptr) recording = &recordings_.emplace_back();
    recording->AddChunk(payload);
  }

  void AddItem(const EnvelopeItem& item) {
    const bool is_profile = item.type == "profile" || item.type == "profile_chunk";
    if (!is_profile && item.type != "transaction" && item.type != "span") return;
    const JsonDocument document(item.payload, item.line);
    WithContext(fmt::format("the {} item at line {}", item.type, item.line), [&] {
      if (is_profile) return AddPayload(document.root());
      const auto read = item.type == "span" ? SpansOfSpanItem : SpansOfTransactionItem;
      for (SentrySpan& span : read(document.root())) spans_.push_back(std::move(span));
    });
  }

  std::vector<Profile> Finish() && {
    std::multimap<std::string, SentrySpan> by_event;
    std::multimap<std::string, const SentrySpan*> by_trace;
    for (const SentrySpan& span : spans_) {
      if (span.is_transaction) by_trace.emplace(span.trace_id, &span);
    }
    for (const SentrySpan& span : spans_) {
      // A child need not name the profiler: the transaction around it does.
      std::string profiler_id = span.profiler_id;
      for (auto [it, end] = by_trace.equal_range(span.trace_id);
           it != end && profiler_id.empty() && !span.is_transaction; ++it) {
        const SentrySpan& around = *it->second;
        if (around.start_ns <= span.start_ns && span.start_ns <= around.end_ns)
          profiler_id = around.profiler_id;
      }
      const auto profiler = by_profiler_.find(Uuid(profiler_id));
      if (profiler != by_profiler_.end()) profiler->second->AddSpan(span);
      if (!span.event_id.empty()) by_event.emplace(span.event_id, span);
    }
    for (Recording* recording : v1_profiles_) recording->CompleteTransactions(by_event);
    std::vector<Profile> records;
    records.reserve(recordings_.size());
    for (Recording& recording : recordings_) records.push_back(std::move(recording).Finish());
    return records;
  }

 private:
  // Relay takes an id with or without dashes.
  static std::string Uuid(std::string id) {
    std::erase(id, '-');
    return id;
  }

  std::deque<Recording> recordings_;
  std::vector<Recording*> v1_profiles_;
  std::map<std::string, Recording*> by_profiler_;
  std::vector<SentrySpan> spans_;
};

bool LooksLikeBareSentry(const Content& content) {
  const auto has = [&](std::string_view key) { return content.HasJsonKey(key); };
  if (has("chunk_id") && (has("profiler_id") || has("profile"))) return true;
  return has("profile") && (has("event_id") || has("profile_id") || has("profiler_id") ||
                            content.bytes().find("\"stack_id\"") != std::string_view::npos);
}

std::vector<Profile> ReadSentry(const Content& content) {
  SentryReader reader;
  if (LooksLikeBareSentry(content) || content.HasJsonKey("profile")) {
    reader.AddPayload(JsonDocument(content.bytes()).root());
  } else {
    for (const EnvelopeItem& item : SplitEnvelopes(content.bytes())) reader.AddItem(item);
  }
  return std::move(reader).Finish();
}

}  // namespace

extern const Reader kSentryReader = {
    .name = "sentry",
    .looks_like =
        [](const Content& content) {
          return LooksLikeBareSentry(content) || LooksLikeProfileEnvelope(content.bytes());
        },
    .read = ReadSentry,
};

}  // namespace stackproof
