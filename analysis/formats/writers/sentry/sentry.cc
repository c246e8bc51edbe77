// Sentry's sample format. A profile becomes a v2 chunk, or several, each in an envelope, if it is
// too long for one. Split by transaction, it becomes v1 profiles.

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <ranges>
#include <set>

#include "analysis/formats/writers/json_text.h"
#include "analysis/formats/writers/losses.h"
#include "analysis/formats/writers/sentry/timeline.h"
#include "analysis/formats/writers/sentry/transactions.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/numbering.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using nlohmann::json;
using Events = std::span<const Event>;

// Relay takes 66 s and 50 MB in a chunk, and 30 s in a v1 profile.
constexpr int64_t kLongestChunkNs = 65 * kNanosPerSecond;
constexpr size_t kMostChunkEvents = 400'000;
constexpr int64_t kLongestTransactionNs = 30 * kNanosPerSecond;

constexpr std::string_view kPlaceholderNote =
    "platform, release and other facts about the process are placeholders";

std::string RandomId() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

Sum Length(Events events) { return Sum{events.back().unix_ns} - events.front().unix_ns; }

std::string EnvelopeOf(std::string chunk) {
  const json header = {{"type", "profile_chunk"}, {"platform", "other"}, {"length", chunk.size()}};
  return "{}\n" + header.dump() + '\n' + std::move(chunk) + '\n';
}

class SentryWriter {
 public:
  SentryWriter(const Source& source, Notes& notes)
      : source_(source), notes_(notes), timeline_(MakeTimeline(source, notes)) {
    if (!timeline_.events.empty() && timeline_.events.front().unix_ns < 0) {
      Fail("the format has no times before 1970");
    }
    notes_.emplace_back(kPlaceholderNote);
  }

  std::string WriteChunks() && {
    MakeChunks();
    if (chunks_.size() == 1) return chunks_.front() + '\n';
    notes_.push_back(
        fmt::format("too long for one chunk, so it is {} envelopes; Relay takes one in a request, "
                    "and --split-chunks gives each a file",
                    chunks_.size()));
    std::string envelopes;
    for (std::string& chunk : chunks_) envelopes += EnvelopeOf(std::move(chunk));
    return envelopes;
  }

  std::vector<OutputFile> WriteEnvelopes() && {
    MakeChunks();
    std::vector<OutputFile> files;
    files.reserve(chunks_.size());
    for (std::string& chunk : chunks_)
      files.push_back(
          {fmt::format("chunk-{}.envelope", files.size() + 1), EnvelopeOf(std::move(chunk))});
    return files;
  }

  std::vector<OutputFile> WriteTransactions() && {
    NameThreads(true);
    const auto transactions = EventsByTransaction(source_, timeline_.events, notes_);
    if (transactions.empty()) {
      Fail(R"(no sample is in a transaction: none has the label "transaction" or "{}")",
           kLocalRootSpanIdKey);
    }
    std::vector<OutputFile> files;
    for (const auto& [transaction, events] : transactions) {
      if (Length(events) > kLongestTransactionNs || events.size() > kMostChunkEvents) {
        Fail("transaction \"{}\" is over the 30 s or 50 MB of a v1 profile; convert it unsplit",
             transaction.name);
      }
      if (!SurvivesRelay(events)) continue;
      const std::string event_id = RandomId();
      files.push_back({event_id + ".json", V1Profile(event_id, transaction, events) + '\n'});
    }
    if (files.empty()) Fail("no transaction has a thread with two samples, which Relay needs");
    if (files.size() < transactions.size()) {
      notes_.push_back(fmt::format("only {} of {} transactions have enough samples for a profile",
                                   files.size(), transactions.size()));
    }
    NoteDrops();
    return files;
  }

 private:
  void MakeChunks() {
    NameThreads(false);
    AddChunks(timeline_.events);
    if (chunks_.empty()) Fail("Relay needs a thread with two samples that have a stack");
    NoteDrops();
  }

  // Sentry has no processes, and one name for each id. v1 also needs ids to be numbers.
  void NameThreads(bool as_numbers) {
    std::set<std::string> taken;
    for (const Thread& thread : timeline_.threads) {
      std::string id = thread.id;
      if (as_numbers) {
        const auto number = id.starts_with("0x") ? ParseInteger<uint64_t>(id.substr(2), 16)
                                                 : ParseInteger<uint64_t>(id);
        id = number ? std::to_string(*number) : "";
      }
      thread_ids_.push_back(taken.insert(id).second ? id : "");
    }
    size_t made_up = 0;
    for (size_t next = 1; std::string& id : thread_ids_) {
      if (!id.empty()) continue;
      while (taken.contains(std::to_string(next))) ++next;
      id = std::to_string(next++);
      ++made_up;
    }
    if (made_up > 0)
      notes_.push_back(fmt::format("ids are made up for {}", Plural(made_up, "thread")));
  }

  // Relay drops a thread with fewer than two samples that have a stack, and refuses a profile of
  // such threads alone. Counts the samples that are lost either way.
  bool SurvivesRelay(Events events) {
    std::map<size_t, size_t> busy;
    for (const Event& event : events) busy[event.thread] += event.stack == StackId{} ? 0 : 1;
    const auto dropped = static_cast<size_t>(
        std::ranges::count_if(events, [&](const Event& event) { return busy[event.thread] < 2; }));
    (dropped == events.size() ? left_out_ : to_be_dropped_) += dropped;
    return dropped < events.size();
  }

  void NoteDrops() {
    if (left_out_ > 0) {
      notes_.push_back(
          fmt::format("left out because they are too few for a profile that Relay would accept: {}",
                      Plural(left_out_, "sample")));
    }
    if (to_be_dropped_ > 0) {
      notes_.push_back(fmt::format("written, but too few on their thread for Relay to keep: {}",
                                   Plural(to_be_dropped_, "sample")));
    }
  }

  // Halves what is too long, so that no chunk is a scrap.
  void AddChunks(Events events) {
    if (events.empty()) return;
    const bool is_too_long = Length(events) > kLongestChunkNs;
    if (is_too_long || events.size() > kMostChunkEvents) {
      const auto middle = static_cast<int64_t>(events.front().unix_ns + Length(events) / 2);
      const auto cut = is_too_long ? std::ranges::upper_bound(events, middle, {}, &Event::unix_ns)
                                   : events.begin() + std::ssize(events) / 2;
      AddChunks({events.begin(), cut});
      AddChunks({cut, events.end()});
    } else if (SurvivesRelay(events)) {
      chunks_.push_back(
          Payload({{"version", "2"}, {"chunk_id", RandomId()}, {"profiler_id", profiler_id_}},
                  events, [](const Event& event) {
                    return fmt::format(R"("timestamp":{}.{:06})", event.unix_ns / kNanosPerSecond,
                                       event.unix_ns % kNanosPerSecond / 1'000);
                  }));
    }
  }

  std::string V1Profile(const std::string& event_id, const Transaction& transaction,
                        Events events) const {
    const int64_t start = events.front().unix_ns;
    json payload = {{"version", "1"}, {"event_id", event_id}};
    payload["timestamp"] = fmt::format("{:%FT%T}.{:09}Z", fmt::gmtime(start / kNanosPerSecond),
                                       start % kNanosPerSecond);
    payload["device"] = {{"architecture", "unknown"}};
    payload["os"] = {{"name", "unknown"}, {"version", "unknown"}};
    const std::string trace_id = HexId(kTraceIdKey, transaction.trace_id);
    const std::string id = transaction.id.size() == 32 && transaction.id != std::string(32, '0')
                               ? transaction.id
                               : RandomId();
    json& about = payload["transaction"] = {
        {"id", id},
        {"name", transaction.name.empty() ? "<unlabeled transaction>" : transaction.name},
        {"trace_id", trace_id.empty() ? RandomId() : trace_id},
        {"active_thread_id", thread_ids_[ActiveThread(events)]},
        {"relative_start_ns", "0"},
        {"relative_end_ns", std::to_string(events.back().unix_ns - start)},
    };
    const std::string segment_id = HexId(kLocalRootSpanIdKey, transaction.root_span_id);
    if (!segment_id.empty()) about["segment_id"] = segment_id;
    return Payload(std::move(payload), events, [&](const Event& event) {
      return fmt::format(R"("elapsed_since_start_ns":"{}")", event.unix_ns - start);
    });
  }

  size_t ActiveThread(Events events) const {
    const auto active = std::ranges::find_if(events, [&](const Event& event) {
      return source_.ValuesOf(event.labels, "active thread") == std::vector<std::string>{"true"};
    });
    return (active == events.end() ? events.front() : *active).thread;
  }

  // Adds what v1 and v2 share to `payload`. `time_of` gives a sample's member for its time.
  template <typename TimeOf>
  std::string Payload(json payload, Events events, const TimeOf& time_of) const {
    const Profile& profile = source_.profile;
    payload.update({{"platform", "other"},
                    {"release", "unknown"},
                    {"client_sdk", {{"name", "stackproof"}, {"version", STACKPROOF_VERSION}}}});
    std::string text;
    OpenObject(payload, text);
    text += R"("profile":{"samples":[)";
    json tables = {{"frames", json::array()}, {"thread_metadata", json::object()}};
    Numbering<StackId> stacks;
    std::vector<std::string> quoted_ids(thread_ids_.size());
    for (const Event& event : events) {
      std::string& quoted_id = quoted_ids[event.thread];
      if (quoted_id.empty()) {
        quoted_id = json(thread_ids_[event.thread]).dump();
        const std::string& name = timeline_.threads[event.thread].name;
        if (!name.empty()) tables["thread_metadata"][thread_ids_[event.thread]]["name"] = name;
      }
      text += fmt::format(R"({{"stack_id":{},"thread_id":{},{}}},)", stacks(event.stack), quoted_id,
                          time_of(event));
    }
    CloseList(text);
    text += R"(,"stacks":[)";
    Numbering<FrameId> frames;
    for (const StackId stack : stacks.keys()) {
      text += '[';
      for (const FrameId frame : profile.stacks[stack] | std::views::reverse)
        text.append(std::to_string(frames(frame))).append(",");
      CloseList(text);
      text += ',';
    }
    CloseList(text);
    for (const FrameId frame : frames.keys()) {
      json& entry = tables["frames"].emplace_back(json{{"function", profile.NameOf(frame)}});
      if (!profile.FileOf(frame).empty()) entry["filename"] = profile.FileOf(frame);
      if (const uint32_t line = profile.At(frame).line) entry["lineno"] = line;
      if (const uint64_t address = profile.At(frame).address)
        entry["instruction_addr"] = fmt::format("0x{:x}", address);
      if (const StringId module = profile.ModuleOf(frame).file; module != StringId{})
        entry["package"] = profile.Text(module);
    }
    text.append(",").append(tables.dump(), 1).append("}");
    return text;
  }

  const Source& source_;
  Notes& notes_;
  Timeline timeline_;
  std::vector<std::string> thread_ids_;  // For each thread of the timeline.
  std::string profiler_id_ = RandomId();
  std::vector<std::string> chunks_;
  size_t left_out_ = 0;
  size_t to_be_dropped_ = 0;
};

constexpr std::array kSentryLabels = {kThreadIdKey, kThreadNameKey};
constexpr auto kTransactionLabels = std::to_array<std::string_view>(
    {kThreadIdKey, kThreadNameKey, kTraceIdKey, kLocalRootSpanIdKey, "transaction",
     "transaction id", "trace endpoint", "active thread"});

}  // namespace

extern const Writer kSentryWriter = {
    .name = "sentry",
    .types = TypesHeld::kOneWall,
    .labels = kSentryLabels,
    .holds_values = false,
    .write = [](const Source& source,
                Notes& notes) { return SentryWriter(source, notes).WriteChunks(); },
    .write_chunks = [](const Source& source,
                       Notes& notes) { return SentryWriter(source, notes).WriteEnvelopes(); },
    .write_transactions =
        [](const Source& source, Notes& notes) {
          NoteWhatIsLeftOut(source, {.labels = kTransactionLabels, .holds_values = false}, notes);
          return SentryWriter(source, notes).WriteTransactions();
        },
};

}  // namespace stackproof
