// The output of `perf script`. Its columns depend on perf's options.
//
//   comm [pid/]tid [[cpu]] [seconds.fraction:] [period] event[:modifiers]:
//   	address symbol[+0xoffset] (module)      leaf first; without -g, on the line above

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"

namespace stackproof {
namespace {

struct Header {
  std::string comm, pid, tid, cpu, seconds, fraction, period, event;
  re2::StringPiece rest;
};

std::optional<Header> ParseHeader(std::string_view line) {
  static const RE2 kHeader(R"(\s*(\S.*?)\s+(?:(-?\d+)/)?(-?\d+)(?:\s+\[(-?\d+)\])?)"
                           R"((?:\s+(\d+)\.(\d+):)?(\s+\d+)?(?:\s+([A-Za-z_]\S*):)(\s.*)?)",
                           RE2::Latin1);
  static const RE2 kWithoutEvent(
      R"(\s*(\S.*?)\s+(?:(-?\d+)/)?(-?\d+)(?:\s+\[(-?\d+)\])?\s+(\d+)\.(\d+):(\s+\d+)?()(\s.*)?)",
      RE2::Latin1);
  // With `-F`, the command or the thread may be missing, and +misc puts letters before the time.
  static const RE2 kAroundTime(
      R"(\s*(?:(\S.*?)\s+)??(?:(?:(-?\d+)/)?(-?\d+)\s+)?(?:\[(-?\d+)\]\s+)?(?:[KUHGgMCESp]+\s+)?)"
      R"((\d+)\.(\d+):(\s+\d+)?\s+([A-Za-z_]\S*):(\s.*)?)",
      RE2::Latin1);
  Header h;
  const auto matches = [&](const RE2& pattern) {
    return RE2::FullMatch(line, pattern, &h.comm, &h.pid, &h.tid, &h.cpu, &h.seconds, &h.fraction,
                          &h.period, &h.event, &h.rest);
  };
  if (matches(kHeader) && !h.seconds.empty()) return h;
  if (matches(kAroundTime)) return h;
  if (!matches(kHeader) && !matches(kWithoutEvent)) return std::nullopt;
  // "Thread 1 4711 cycles:" has no period, since perf pads one to 10 columns.
  if (h.pid.empty() && h.cpu.empty() && h.seconds.empty() && !h.period.empty() &&
      h.period.size() <= 10) {
    h.comm += " " + h.tid;
    h.tid = Trim(std::exchange(h.period, ""));
  }
  return h;
}

struct FrameLine {
  uint64_t address = 0;
  std::string_view symbol;
  std::string_view module;
};

bool IsHex(std::string_view text) { return ParseInteger<uint64_t>(text, 16).has_value(); }

std::optional<FrameLine> ParseFrame(std::string_view line) {
  const auto address = ParseInteger<uint64_t>(TakeWord(line), 16);
  if (!address) return std::nullopt;
  FrameLine frame = {.address = *address, .symbol = Trim(line)};
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  // The module may hold parentheses itself: "(/tmp/app (deleted))".
  int depth = 0;
  for (size_t i = line.size(); line.ends_with(')') && i-- > 1;) {
    depth += line[i] == ')' ? 1 : line[i] == '(' ? -1 : 0;
    if (depth != 0) continue;
    if (line[i - 1] == ' ')
      frame = {*address, Trim(line.substr(0, i)), line.substr(i + 1, line.size() - i - 2)};
    break;
  }
  const size_t offset = frame.symbol.rfind("+0x");
  if (offset != std::string_view::npos && IsHex(frame.symbol.substr(offset + 3))) {
    frame.symbol = frame.symbol.substr(0, offset);
  }
  return frame;
}

std::string WithoutModifiers(const std::string& event) {
  static const RE2 kModifiers(
      "(:[ukhIGHpPSDWebR]+|/[^/]*period[^/]*/[a-zA-Z]*|/[^/]*freq[^/]*/[a-zA-Z]*)$");
  std::string name = event;
  RE2::Replace(&name, kModifiers, "");
  return name;
}

int64_t RequireInteger(std::string_view text) {
  const auto number = ParseInteger<int64_t>(Trim(text));
  if (!number) FailExpecting("a 64-bit number", text);
  return *number;
}

class PerfScriptReader {
 public:
  Profile Read(std::string_view text) && {
    text_ = text;
    builder_.SetClock(Clock::kRelative);
    ForEachLine(text, [&](std::string_view line) { ReadLine(line); });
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

  void ReadLine(std::string_view line) {
    if (sample_ != nullptr && line.starts_with('\t')) {
      if (const auto known = known_frames_.find(line); known != known_frames_.end())
        return frames_.push_back(known->second);
    }
    if (Trim(line).empty()) return EndSample();
    if (line.starts_with('#')) return;
    if (!line.starts_with('\t') || sample_ == nullptr) {
      if (line.find(" PERF_RECORD_") != std::string_view::npos) {
        if (line.find("PERF_RECORD_LOST") != std::string_view::npos) {
          builder_.CountLoss(loss::kLostSamples, "records say that perf lost events");
        }
        return EndSample();
      }
      if (const auto header = ParseHeader(line)) return StartSample(*header);
    }
    if (sample_ == nullptr) FailExpecting("\"COMMAND TID ... EVENT:\"", line);
    static const RE2 kSourceLine(R"(\s+.*(:\d+|\[[0-9a-f]+\])( \(.*\))?)", RE2::Latin1);
    const auto frame = ParseFrame(line);
    const bool is_cut = frame && frame->module.empty() && has_modules_ && line.end() == text_.end();
    if (frame && !is_cut) {
      const size_t count = frames_.size();
      AddFrame(*frame);
      const bool is_plain = frames_.size() == count + 1 &&
                            builder_.tables().At(frames_.back()).naming == Naming::kSymbol;
      if (is_plain && !frame->module.empty()) known_frames_.emplace(line, frames_.back());
      return;
    }
    if (!RE2::FullMatch(line, kSourceLine)) FailExpecting("\"ADDRESS SYMBOL (MODULE)\"", line);
    AddSourceLine(Trim(line));
  }

  // With -F +srcline, "file.c:12" follows its frame.
  void AddSourceLine(std::string_view text) {
    static const RE2 kPlace(R"((.*):(\d+)( \(inlined\))?(?: \(.*\))?)", RE2::Latin1);
    if (frames_.empty() && own_frame_) AddFrame(*own_frame_);
    std::string file;
    std::string inlined;
    int64_t line = 0;
    if (frames_.empty() || !RE2::FullMatch(text, kPlace, &file, &line, &inlined) || file == "??")
      return;
    Frame frame = builder_.tables().At(frames_.back());
    frame.function = builder_.AddFunction(
        {.name = builder_.tables().FunctionOf(frames_.back()).name, .file = builder_.String(file)});
    frame.line = ValidLine(line);
    if (!inlined.empty()) frame.is_inlined = 1;
    frames_.back() = builder_.AddFrame(frame);
  }

  void StartSample(const Header& header) {
    EndSample();
    const auto [position, is_new] = positions_.try_emplace(header.event, events_.size());
    if (is_new) events_.push_back({header.event, !header.period.empty()});
    Event& event = events_[position->second];
    if (event.has_period == header.period.empty())
      Fail("only some samples of the event have a period");
    sample_ = &event.samples.emplace_back();
    if (event.has_period) sample_->period = RequireInteger(header.period);
    if (!header.seconds.empty()) {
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
    // A tracepoint has its arguments in this place.
    own_frame_ = ParseFrame({header.rest.data(), header.rest.size()});
  }

  void AddFrame(const FrameLine& frame) {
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
    if (frames_.empty() && own_frame_) AddFrame(*own_frame_);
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
    for (const Event& event : events_) {
      const std::string base = WithoutModifiers(event.name);
      const std::string name = base.empty() ? "events" : uses[base] == 1 ? base : event.name;
      const bool is_time = event.has_period && (base == "cpu-clock" || base == "task-clock");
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

  std::string_view text_;
  ProfileBuilder builder_;
  std::vector<Event> events_;
  std::unordered_map<std::string, size_t> positions_;
  bool has_modules_ = false;
  std::unordered_map<std::string_view, FrameId> known_frames_;  // By their lines, which repeat.
  // The sample whose frames are being read.
  Sample* sample_ = nullptr;
  std::optional<FrameLine> own_frame_;
  std::vector<FrameId> frames_;
};

bool NamesBinary(const FrameLine& frame) {
  return frame.module.starts_with('/') || frame.module.starts_with('[');
}

// A log line can pass for a header, so one of the first samples must have a frame too.
bool LooksLikePerfScript(const Content& content) {
  if (!content.is_text() || content.is_json()) return false;
  std::string_view text = content.bytes();
  for (int samples = 0; samples < 100;) {
    const std::string_view line = TakeContentLine(text);
    if (line.find(" PERF_RECORD_") != std::string_view::npos) continue;
    const auto header = ParseHeader(line);
    if (!header) {
      const auto frame = ParseFrame(line);
      return samples > 0 && frame && (NamesBinary(*frame) || line.starts_with('\t'));
    }
    const auto own = ParseFrame({header->rest.data(), header->rest.size()});
    if (own && NamesBinary(*own)) return true;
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
};

}  // namespace stackproof
