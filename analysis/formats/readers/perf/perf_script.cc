// The output of `perf script`, whose lines line_kinds.h describes.

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/perf/line_kinds.h"
#include "analysis/profile/labels.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

std::string WithoutModifiers(const std::string& event) {
  static const RE2 kModifiers(
      "(:[ukhIGHpPSDWebR]+|/[^/]*period[^/]*/[a-zA-Z]*|/[^/]*freq[^/]*/[a-zA-Z]*)$");
  std::string name = event;
  RE2::Replace(&name, kModifiers, "");
  return name;
}

// A tab, and an address of some length or with a module: "\tadd more" is none.
bool StartsWithChain(std::string_view text) {
  static const RE2 kFrame(R"(\t *(?:[0-9a-f]*\d[0-9a-f]*(?: .*)?|[0-9a-f]+ .*\(.*\)))",
                          RE2::Latin1);
  return text.starts_with('\t') && FullMatch(TakeLine(text), kFrame);
}

class PerfScriptReader {
 public:
  Profile Read(const Pieces& pieces) && {
    std::string unread;
    pieces([&](std::string_view piece) {
      unread += piece;
      if (piece.find('\n') == std::string_view::npos) return;
      // A line is read with the whole of the next in sight.
      const std::string_view lines = std::string_view(unread).substr(0, unread.rfind('\n'));
      const size_t size = lines.rfind('\n') + 1;
      ReadLines(unread, size);
      unread.erase(0, size);
    });
    return std::move(*this).Read(unread);
  }

  Profile Read(std::string_view text) && {
    builder_.SetClock(Clock::kRelative);
    ReadLines(text, text.size());
    EndSample();
    if (events_.empty()) Fail("there are no samples");
    AddSegments();
    return std::move(builder_).Finish();
  }

 private:
  struct Sample {
    int64_t period = 1;
    int64_t time_ns = kNoTimestamp;
    LabelSetId labels{};
    StackId stack{};
  };
  struct Event {
    std::string name;
    bool has_period = false;
    std::vector<Sample> samples;
  };

  void ReadLines(std::string_view text, size_t size) {
    text_ = text;
    line_number_ = ForEachLine(
        text.substr(0, size), [&](std::string_view line) { ReadLine(line); }, line_number_);
  }

  void ReadLine(std::string_view line) {
    if (sample_ != nullptr && line.starts_with('\t')) {
      if (const auto known = known_frames_.find(line); known != known_frames_.end())
        return frames_.push_back(known->second);
    }
    std::string_view next = text_.substr(static_cast<size_t>(line.data() - text_.data()));
    TakeLine(next);
    const bool has_chain = sample_ == nullptr && StartsWithChain(next);
    if (Trim(line).empty() && !has_chain) return EndSample();
    if (!line.starts_with('\t') || sample_ == nullptr) {
      if (!has_chain && SkipOtherLine(line)) return;
      if (IsPerfRecord(line)) {
        if (line.find("PERF_RECORD_LOST") != std::string_view::npos) {
          builder_.CountLoss(loss::kLostSomeSamples, "records say that perf lost events");
        }
        return EndSample();
      }
      if (const auto header = ParsePerfHeader(line, has_chain && !line.starts_with('\t')))
        return StartSample(*header);
    }
    if (sample_ == nullptr) FailExpecting("\"COMMAND TID ... EVENT:\"", line);
    static const RE2 kSourceLine(R"(\s+.*(:\d+|\[[0-9a-f]+\])( \(.*\))?)", RE2::Latin1);
    const auto frame = ParsePerfFrame(line);
    const bool is_cut = frame && frame->module.empty() && has_modules_ && line.end() == text_.end();
    if (frame && !is_cut) {
      const size_t count = frames_.size();
      AddFrame(*frame);
      const bool is_plain = frames_.size() == count + 1 &&
                            builder_.tables().At(frames_.back()).naming == Naming::kSymbol;
      if (is_plain && !frame->module.empty())
        known_frames_.emplace(known_lines_.emplace_back(line), frames_.back());
      return;
    }
    if (!FullMatch(line, kSourceLine)) FailExpecting("\"ADDRESS SYMBOL (MODULE)\"", line);
    AddSourceLine(Trim(line));
  }

  bool SkipOtherLine(std::string_view line) {
    if (line.starts_with('#')) {
      ReadHeaderComment(line);
      // A thread's name may start so too.
      const auto header = ParsePerfHeader(line, false);
      return !header || header->fraction.size() < 6;
    }
    if (IsPerfMessage(line)) {
      const bool tells_of_loss =
          line.starts_with("Processed ") && line.find(" lost ") != std::string_view::npos;
      builder_.CountLoss(
          tells_of_loss ? loss::kLostSomeSamples : loss::kNotSamples,
          tells_of_loss ? "messages say that perf lost events" : "lines are perf's own messages");
      return true;
    }
    if (events_.empty() || !IsPerfDetail(line)) return false;
    EndSample();
    return true;
  }

  void ReadHeaderComment(std::string_view line) {
    static const RE2 kTime(R"(# time of (first|last) sample : (\d+)\.(\d{6}))");
    std::string which;
    std::string seconds;
    std::string micros;
    if (!FullMatch(line, kTime, &which, &seconds, &micros)) return;
    (which == "first" ? stated_first_ns_ : stated_last_ns_) =
        ParseInteger<int64_t>(seconds + micros + "000").value_or(0);
  }

  // With --header, perf may say when its samples begin and end. If they begin at another time, they
  // were filtered or are relative.
  void CheckEnd(const Span& span) {
    if (!span.start_ns || *span.start_ns / kNanosPerMicro != stated_first_ns_ / kNanosPerMicro)
      return;
    if (*span.start_ns + span.duration_ns < stated_last_ns_) {
      builder_.CountLoss(loss::kCutShort,
                         "header gives a later last sample, so the file may be cut short");
    }
  }

  // With -F +srcline, "file.c:12" follows its frame.
  void AddSourceLine(std::string_view text) {
    static const RE2 kPlace(R"((.*):(\d+)( \(inlined\))?(?: \(.*\))?)", RE2::Latin1);
    AddOwnFrame();
    std::string file;
    std::string inlined;
    int64_t line = 0;
    if (frames_.empty() || !FullMatch(text, kPlace, &file, &line, &inlined) || file == "??") return;
    Frame frame = builder_.tables().At(frames_.back());
    frame.function = builder_.AddFunction(
        {.name = builder_.tables().FunctionOf(frames_.back()).name, .file = builder_.String(file)});
    frame.line = ValidLine(line);
    if (!inlined.empty()) frame.is_inlined = 1;
    frames_.back() = builder_.AddFrame(frame);
  }

  void StartSample(const PerfHeader& header) {
    EndSample();
    const auto [position, is_new] = positions_.try_emplace(header.event, events_.size());
    if (is_new) events_.push_back({header.event, !header.period.empty()});
    if (header.event.empty() != events_.front().name.empty())
      Fail("only some samples name their event");
    Event& event = events_[position->second];
    if (event.has_period == header.period.empty())
      Fail("only some samples of the event have a period");
    sample_ = &event.samples.emplace_back();
    if (event.has_period) sample_->period = RequireInteger(Trim(header.period));
    // --off-cpu adds its totals at the end, under a time that no clock has.
    if (!header.seconds.empty() && header.seconds != "18446744069") {
      std::string fraction = header.fraction;
      fraction.resize(9, '0');
      sample_->time_ns = RequireInteger(header.seconds + fraction);
    }
    std::vector<Label> labels;
    AppendText(kThreadNameKey, header.comm, builder_, labels);
    AppendId(kThreadIdKey, header.tid, builder_, labels);
    AppendId(kProcessIdKey, header.pid, builder_, labels);
    if (!header.cpu.empty())
      labels.push_back(builder_.NumberLabel("cpu", RequireInteger(header.cpu)));
    sample_->labels = builder_.LabelSet(std::move(labels));
    header_rest_ = header.rest;
  }

  // Without a chain, the frame is on the header's line. A tracepoint has its arguments there.
  void AddOwnFrame() {
    if (!frames_.empty()) return;
    if (const auto frame = ParsePerfFrame(header_rest_)) AddFrame(*frame);
  }

  void AddFrame(const PerfFrame& frame) {
    has_modules_ |= !frame.module.empty();
    std::string_view symbol = frame.symbol;
    const bool is_inlined = frame.module == "inlined";  // That stands in place of the module.
    FrameFacts facts = {.module = is_inlined ? ModuleId{} : builder_.AddModule(frame.module),
                        .address = frame.address,
                        .is_inlined = is_inlined};
    if (symbol.empty() || symbol == "[unknown]") {
      builder_.CountLoss(loss::kNoSymbol, "frames have no symbol and are named after their module");
      const std::string_view base = frame.module.substr(frame.module.rfind('/') + 1);
      const std::string name = base.empty()            ? "[unknown]"
                               : base.starts_with('[') ? std::string(base)
                                                       : fmt::format("[{}]", base);
      facts.name = name;
      facts.naming = Naming::kStandIn;
      return frames_.push_back(builder_.Locate(facts));
    }
    // A JIT's map file writes inlined calls as "outer->inner".
    while (frame.module.ends_with(".map") && symbol.find("->") != std::string_view::npos) {
      const size_t arrow = symbol.rfind("->");
      frames_.push_back(builder_.Locate({.name = Trim(symbol.substr(arrow + 2)),
                                         .module = facts.module,
                                         .address = frame.address,
                                         .is_inlined = true}));
      symbol = Trim(symbol.substr(0, arrow));
    }
    facts.name = symbol;
    frames_.push_back(builder_.Locate(facts));
  }

  void EndSample() {
    if (sample_ == nullptr) return;
    AddOwnFrame();
    std::ranges::reverse(frames_);
    for (size_t i = 1; i < frames_.size(); ++i) {
      Frame frame = builder_.tables().At(frames_[i]);
      if (frame.is_inlined == 0) continue;
      builder_.MarkInlining();
      frame.module = builder_.tables().At(frames_[i - 1]).module;
      frames_[i] = builder_.AddFrame(frame);
    }
    sample_->stack = builder_.Stack(frames_);
    sample_ = nullptr;
    frames_.clear();
  }

  void AddSegments() {
    std::map<std::string, int> uses;
    for (const Event& event : events_) ++uses[WithoutModifiers(event.name)];
    Segment everything;  // All events were recorded over the same time.
    for (const Event& event : events_) {
      for (const Sample& sample : event.samples) everything.timestamps.push_back(sample.time_ns);
    }
    const Span span = SpanOfTimestamps(everything);
    CheckEnd(span);
    for (const Event& event : events_) {
      const std::string base = WithoutModifiers(event.name);
      const std::string name = base.empty() ? "events" : uses[base] == 1 ? base : event.name;
      const bool is_time = event.has_period &&
                           (base == "cpu-clock" || base == "task-clock" || base == "offcpu-time");
      Segment& segment =
          builder_.AddSegment({builder_.Type(name, is_time ? "nanoseconds" : "count")}, span);
      if (events_.size() == 1) {
        segment.types.push_back(builder_.Type("samples", "count"));
      } else if (event.has_period) {
        segment.types.push_back(
            builder_.Type(name == "cpu-clock" ? "cpu-samples" : name + "-samples", "count"));
      }
      for (const Sample& sample : event.samples) {
        const std::array<int64_t, 2> values = {sample.period, 1};
        segment.Add(sample.stack, sample.labels, std::span(values).first(segment.types.size()),
                    sample.time_ns);
      }
    }
  }

  std::string_view text_;  // Holds the line that is being read, and the next.
  size_t line_number_ = 1;
  ProfileBuilder builder_;
  std::vector<Event> events_;
  std::unordered_map<std::string, size_t> positions_;
  bool has_modules_ = false;
  int64_t stated_first_ns_ = 0;
  int64_t stated_last_ns_ = 0;
  // By their lines, which repeat.
  boost::unordered_flat_map<std::string_view, FrameId, std::hash<std::string_view>> known_frames_;
  std::deque<std::string> known_lines_;
  // The sample whose frames are being read.
  Sample* sample_ = nullptr;
  std::string header_rest_;
  std::vector<FrameId> frames_;
};

bool NamesBinary(const PerfFrame& frame) {
  return frame.module.starts_with('/') || frame.module.starts_with('[');
}

// A log line can pass for a header, so one of the first samples must have a frame too, or all the
// usual fields.
bool LooksLikePerfScript(const Content& content) {
  if (!content.is_text() || content.is_json()) return false;
  std::string_view text = content.bytes();
  for (int samples = 0, lines = 0; samples < 100 && lines < 10'000 && !text.empty(); ++lines) {
    const std::string_view line = TakeLine(text);
    if (StartsWithChain(text)) return ParsePerfHeader(line, true).has_value();
    if (Trim(line).empty() || line.starts_with('#') || IsPerfMessage(line) || IsPerfRecord(line))
      continue;
    const auto header = ParsePerfHeader(line, false);
    if (!header) {
      const auto frame = ParsePerfFrame(line);
      return samples > 0 && frame && (NamesBinary(*frame) || line.starts_with('\t'));
    }
    const auto own = ParsePerfFrame(header->rest);
    if (own && NamesBinary(*own)) return true;
    if (!header->tid.empty() && header->fraction.size() >= 6 && !header->event.empty()) return true;
    ++samples;
  }
  return false;
}

}  // namespace

extern const Reader kPerfScriptReader = {
    .name = "perf-script",
    .looks_like = LooksLikePerfScript,
    .read =
        [](const Content& content) { return OneRecord(PerfScriptReader().Read(content.bytes())); },
    .read_pieces = [](const Pieces& pieces) { return OneRecord(PerfScriptReader().Read(pieces)); },
};

}  // namespace stackproof
