// The output of `pprof -traces`: a header, then samples between separators.
//
//   -----------+-------------------------------------------------------
//       thread:  worker
//        100ms   leaf (inline)
//                caller

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/lines.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/support/match.h"

namespace stackproof {
namespace {

constexpr std::string_view kSeparator = "-----------+----------";
constexpr std::string_view kFrameIndent = "             ";

struct Suffix {
  std::string_view text;
  std::string_view unit;
  Real factor;
};

constexpr auto kSuffixes = std::to_array<Suffix>({
    {"", "count", 1},
    {"ns", "nanoseconds", 1},
    {"us", "nanoseconds", 1e3},
    {"ms", "nanoseconds", 1e6},
    {"s", "nanoseconds", 1e9},
    {"mins", "nanoseconds", 60e9},
    {"hrs", "nanoseconds", 3600e9},
    {"days", "nanoseconds", 86400e9},
    {"B", "bytes", 1},
    {"kB", "bytes", 0x1p10},
    {"MB", "bytes", 0x1p20},
    {"GB", "bytes", 0x1p30},
    {"TB", "bytes", 0x1p40},
    {"PB", "bytes", 0x1p50},
    {"n*GCU", "n*GCU", 1},
    {"u*GCU", "n*GCU", 1e3},
    {"m*GCU", "n*GCU", 1e6},
    {"GCU", "n*GCU", 1e9},
    {"k*GCU", "n*GCU", 1e12},
    {"M*GCU", "n*GCU", 1e15},
    {"G*GCU", "n*GCU", 1e18},
    {"T*GCU", "n*GCU", 1e21},
    {"P*GCU", "n*GCU", 1e24},
});

struct Quantity {
  int64_t value;
  std::string_view unit;
  bool is_rounded;
};

std::optional<Quantity> ParseQuantity(std::string_view text) {
  static const RE2 kQuantity(R"((-?\d+)(?:\.(\d+))?(\S*))");
  std::string whole;
  std::string fraction;
  std::string suffix_text;
  if (!FullMatch(text, kQuantity, &whole, &fraction, &suffix_text)) return std::nullopt;
  const auto digits = ParseInteger<int64_t>(whole + fraction);
  if (!digits) return std::nullopt;
  const auto* suffix = std::ranges::find(kSuffixes, suffix_text, &Suffix::text);
  if (suffix == kSuffixes.end()) return std::nullopt;
  const Real step = suffix->factor / std::pow(10.0, fraction.size());
  return Quantity{CheckedRound(Exact(*digits).Times(step)), suffix->unit, !fraction.empty()};
}

class TracesReader {
 public:
  Profile Read(std::string_view text) && {
    const size_t lines = ForEachLine(text, [&](std::string_view line) { ReadLine(line); }) - 1;
    if (!is_past_header_ || value_ || !labels_.empty()) {
      Fail("line {}: cut short: the last separator is missing", lines);
    }
    CheckTotal();
    segment_.types[0] = builder_.Type(type_, unit_.empty() ? "count" : unit_);
    return std::move(builder_).Finish();
  }

 private:
  // The total and each row are rounded to two decimals of their unit, or by up to 0.5%.
  void CheckTotal() {
    Real listed = 0;
    for (const int64_t value : segment_.values) listed += std::abs(static_cast<Real>(value));
    if (listed >= 0.99 * static_cast<Real>(stated_total_)) return;
    builder_.CountLoss(loss::kCutShort,
                       "header gives a larger total than the rows, so the file may be cut short");
  }

  void ReadLine(std::string_view line) {
    if (line.starts_with(kSeparator)) return EndSample();
    if (!is_past_header_) return ReadHeader(line);
    if (Trim(line).empty()) return;
    if (value_) {
      if (!line.starts_with(kFrameIndent)) FailExpecting("a frame or a separator", line);
      return AddFrame(Trim(line));
    }
    std::string_view rest = line;
    const auto quantity = ParseQuantity(TakeWord(rest));
    if (quantity && rest.starts_with("   ")) {
      SetValue(*quantity);
      return AddFrame(Trim(rest));
    }
    const size_t colon = line.find(":  ");
    if (colon == std::string_view::npos) FailExpecting("a label, or a value and a frame", line);
    AddLabel(Trim(line.substr(0, colon)), line.substr(colon + 3));
  }

  void ReadHeader(std::string_view line) {
    if (TakePrefix(line, "Type: ")) {
      type_ = Trim(line);
    } else if (TakePrefix(line, "Duration: ")) {
      const auto duration = ParseQuantity(Trim(line.substr(0, line.find(','))));
      if (!duration || duration->value < 0 ||
          (duration->unit != "nanoseconds" && duration->value != 0)) {
        FailExpecting("a duration", line);
      }
      segment_.span.duration_ns = duration->value;
      constexpr std::string_view kTotal = "Total samples = ";
      if (const size_t at = line.find(kTotal); at != std::string_view::npos) {
        line.remove_prefix(at + kTotal.size());
        stated_total_ = ParseQuantity(TakeWord(line)).value_or(Quantity{}).value;
      }
    }
  }

  void SetValue(const Quantity& quantity) {
    value_ = quantity.value;
    if (quantity.is_rounded)
      builder_.CountLoss(loss::kRounded, "values were rounded to two decimals by pprof");
    if (quantity.value == 0 && quantity.unit == "count") return;  // Zero has no suffix.
    if (!unit_.empty() && unit_ != quantity.unit) {
      Fail("the value is in {}, but earlier ones are in {}", quantity.unit, unit_);
    }
    unit_ = quantity.unit;
  }

  void AddLabel(std::string_view key, std::string_view value) {
    const bool is_size = key == "bytes" || key == "request" || key == "alignment";
    const auto number = is_size || key == kTimestampKey ? ParseQuantity(value) : std::nullopt;
    if (!number) {
      AppendId(key, value, builder_, labels_);
    } else if (is_size) {
      labels_.push_back(builder_.NumberLabel(key, number->value));
    } else {
      timestamp_ = number->value;
    }
  }

  // At a finer granularity: "[16 hex digits ]function[ file[:line[:column]]]". A name may
  // have spaces and end in a number too, so the file must look like a path.
  void AddFrame(std::string_view text) {
    static const RE2 kFrame(
        R"((?:([0-9a-f]{16}) )?(.*?)(?: ([^\s()]*?[./][^\s():]*):(\d+)(?::\d+)?)?( \((?:partial-)?inline\))?)",
        RE2::Latin1);
    const auto [frame, is_new] = frames_by_text_.try_emplace(text);
    if (is_new) {
      std::string name;
      std::string file;
      std::string address;
      std::string line;
      std::string inlined;
      FullMatch(text, kFrame, &address, &name, &file, &line, &inlined);
      builder_.MarkInlining();
      frame->second = builder_.Locate({.name = name,
                                       .file = file,
                                       .line = ParseInteger<int64_t>(line).value_or(0),
                                       .address = ParseInteger<uint64_t>(address, 16).value_or(0),
                                       .is_inlined = !inlined.empty()});
    }
    frames_.push_back(frame->second);
  }

  void EndSample() {
    is_past_header_ = true;
    if (!value_ && !labels_.empty()) Fail("the sample above has labels, but no value");
    if (!value_) return;
    std::ranges::reverse(frames_);
    segment_.Add(builder_.Stack(frames_), builder_.LabelSet(labels_), {&*value_, 1}, timestamp_);
    value_.reset();
    timestamp_ = kNoTimestamp;
    frames_.clear();
    labels_.clear();
  }

  ProfileBuilder builder_;
  Segment& segment_ = builder_.AddSegment({TypeId{}});  // The unit is known only at the end.
  std::string_view type_ = "samples";
  std::string_view unit_;
  bool is_past_header_ = false;
  int64_t stated_total_ = 0;
  std::unordered_map<std::string_view, FrameId> frames_by_text_;
  // The sample that is being read.
  std::optional<int64_t> value_;
  int64_t timestamp_ = kNoTimestamp;
  std::vector<FrameId> frames_;
  std::vector<Label> labels_;
};

bool LooksLikeTraces(const Content& content) {
  std::string_view text = content.is_text() ? content.bytes() : "";
  bool has_header = text.starts_with(kSeparator);
  for (int i = 0; i < 200 && !text.empty(); ++i) {
    const std::string_view line = TakeLine(text);
    if (line.starts_with(kSeparator)) return has_header;
    for (const std::string_view key : {"File: ", "Build ID: ", "Type:", "Time: ", "Duration: "}) {
      has_header |= line.starts_with(key);
    }
  }
  return false;
}

}  // namespace

extern const Reader kPprofTracesReader = {
    .name = "pprof-traces",
    .looks_like = LooksLikeTraces,
    .read = [](const Content& content) { return OneRecord(TracesReader().Read(content.bytes())); },
};

}  // namespace stackproof
