// Austin's text: folded stacks under a header that says what their numbers are.
//
//   # mode: wall
//   P12;T0:12;a.py:main:9;a.py:f:5 5000       in the mode "full": 5000,IDLE,BYTES

#include <unordered_map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

class AustinReader {
 public:
  Profile Read(std::string_view text) && {
    ForEachLine(text, [&](std::string_view line) {
      line = Trim(line);
      if (line.starts_with('#')) return ReadComment(line);
      if (!line.empty()) ReadSample(line);
    });
    if (segment_ == nullptr) Fail("there is no \"# mode:\" line");
    if (segment_->types.empty()) AddTypes();
    if (!has_ended_)
      builder_.CountLoss(loss::kCutShort, "file has no \"# duration:\" line, and may be cut short");
    return std::move(builder_).Finish();
  }

 private:
  void ReadComment(std::string_view line) {
    if (TakePrefix(line, "# interval: ")) interval_ = RequireInteger(line);
    if (TakePrefix(line, "# mode: ")) Start(line);
    if (segment_ != nullptr && TakePrefix(line, "# duration: ")) {
      segment_->span.duration_ns = CheckedMultiply(RequireInteger(line), kNanosPerMicro);
      if (segment_->span.duration_ns < 0) Fail("the duration is negative");
      has_ended_ = true;
    }
  }

  void Start(std::string_view mode) {
    if (segment_ != nullptr) Fail("a second profile is appended; keep one in each file");
    if (mode != "wall" && mode != "cpu" && mode != "memory" && mode != "full")
      FailExpecting("the mode wall, cpu, memory or full", mode);
    mode_ = mode;
    segment_ = &builder_.AddSegment({});
  }

  void AddTypes() {
    segment_->types.push_back(builder_.Type("samples", "count"));
    // A sample's time is that since the one before.
    for (const std::string_view clock : {"wall", "cpu"}) {
      if (mode_ == clock || is_full())
        segment_->types.push_back(
            builder_.Derived(builder_.Type(clock, "microseconds"), Derivation::kGapBefore));
    }
    if (mode_ == "memory" || is_full())
      segment_->types.push_back(builder_.Type("rss_change", "bytes"));
    builder_.SetDefaultType(segment_->types[1]);
    if (mode_ != "memory" && interval_ > 0)
      segment_->period = {builder_.tables().Type(segment_->types[1]), interval_};
  }

  bool is_full() const { return mode_ == "full"; }

  FrameId FrameOf(std::string_view name) {
    static const RE2 kPlace(R"((.+):[^:]+:(\d+))");
    const auto [known, is_new] = frames_.try_emplace(name);
    if (!is_new) return known->second;
    std::string file;
    int64_t line = 0;
    return known->second = FullMatch(name, kPlace, &file, &line)
                               ? builder_.Locate({name, file, line})
                               : builder_.Frame(name);
  }

  void ReadSample(std::string_view line) {
    if (segment_ == nullptr) Fail("a sample comes before the \"# mode:\" line");
    const size_t space = line.rfind(' ');
    if (space == std::string_view::npos) FailExpecting("\"PROCESS;THREAD;FRAMES VALUE\"", line);
    const auto metrics = Split(line.substr(space + 1), ',');
    if (segment_->types.empty()) {
      if (is_full() && metrics.size() == 1) {
        builder_.CountLoss(loss::kNoTime,
                           "file of the mode full has only wall time, as mojo2austin writes it");
        mode_ = "wall";
      }
      AddTypes();
    }
    if (metrics.size() != (is_full() ? 3U : 1U))
      FailExpecting(is_full() ? "\"TIME,IDLE,BYTES\"" : "one number", line.substr(space));
    std::vector<int64_t> values = {1, RequireInteger(metrics[0])};
    if (is_full())
      values.insert(values.end(),
                    {RequireInteger(metrics[1]) == 0 ? values[1] : 0, RequireInteger(metrics[2])});

    // The process and the thread are labels, and stay frames too, as in any folded file.
    const auto names = Split(line.substr(0, space), ';');
    std::vector<Label> labels;
    if (names.size() >= 2 && names[0].starts_with('P') && names[1].starts_with('T')) {
      AppendId(kProcessIdKey, names[0].substr(1), builder_, labels);
      AppendId(kThreadIdKey, names[1].substr(names[1].find_last_of("T:") + 1), builder_, labels);
    }
    std::vector<FrameId> stack;
    stack.reserve(names.size());
    for (const std::string_view name : names) stack.push_back(FrameOf(name));
    segment_->Add(builder_.Stack(stack), builder_.LabelSet(labels), values);
  }

  ProfileBuilder builder_;
  Segment* segment_ = nullptr;
  int64_t interval_ = 0;
  std::string_view mode_;
  bool has_ended_ = false;
  std::unordered_map<std::string_view, FrameId> frames_;
};

}  // namespace

extern const Reader kAustinReader = {
    .name = "austin",
    .looks_like =
        [](const Content& content) { return Trim(content.bytes()).starts_with("# austin: "); },
    .read = [](const Content& content) { return OneRecord(AustinReader().Read(content.bytes())); },
};

}  // namespace stackproof
