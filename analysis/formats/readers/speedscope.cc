// speedscope's own JSON: shared frames, and profiles that are sampled or evented.

#include <array>
#include <cmath>
#include <map>

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/call_tree.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

// Weights and positions are in the unit of their profile.
struct TrackRow {
  StackId stack;
  Exact weight;
  std::optional<Exact> at;
};

struct Track {
  JsonValue json;
  bool is_sampled;
  std::vector<TrackRow> rows;
};

// Rows of unlike weights may each stand for many samples, so counting them would skew every share.
bool HaveOneWeight(const std::vector<Track>& tracks) {
  std::optional<Real> first;
  for (const Track& track : tracks) {
    if (!track.is_sampled) continue;
    for (const TrackRow& row : track.rows) {
      const Real usual = first.value_or(row.weight);
      if (std::abs(row.weight - usual) > usual / 100) return false;
      first = usual;
    }
  }
  return true;
}

class SpeedscopeReader {
 public:
  explicit SpeedscopeReader(const JsonValue& file)
      : file_(file), exporter_(file["exporter"].TextOr("")) {}

  Profile Read() && {
    for (const JsonValue& frame : file_["shared"]["frames"].Items()) {
      frames_.push_back(
          builder_.Locate({frame["name"].Text(), frame["file"].TextOr(""), LineOf(frame["line"])}));
    }
    std::vector<Track> tracks;
    std::vector<Real> counts;
    for (const JsonValue& profile : file_["profiles"].Items()) {
      const std::string_view type = profile["type"].Text();
      const bool is_sampled = type == "sampled";
      if (!is_sampled && type != "evented") profile["type"].Reject("expected sampled or evented");
      tracks.push_back({profile, is_sampled, is_sampled ? Samples(profile) : Events(profile)});
      if (profile["unit"].Text() != "none") continue;
      for (const TrackRow& row : tracks.back().rows) counts.push_back(row.weight);
    }
    if (tracks.empty()) file_["profiles"].Reject("there are no profiles");
    count_unit_ = ChooseCountUnit(counts);
    // Austin lists each sample once for each clock.
    rows_are_events_ = HaveOneWeight(tracks) && !IsFrom("Austin");
    builder_.SetClock(Clock::kRelative);
    for (const Track& track : tracks) track.json.Within([&] { AddTrack(track); });
    if (!guessed_clock_.empty()) NoteUnnamedClock(guessed_clock_, builder_);
    if (IsFrom("memray"))
      builder_.CountLoss(loss::kEstimated,
                         "file has the memory in use at the peak, or with --leaks at the end; it "
                         "does not say which");
    return std::move(builder_).Finish();
  }

 private:
  FrameId FrameAt(const JsonValue& index) const {
    return frames_[index.Position(frames_.size(), "frame")];
  }

  std::vector<TrackRow> Samples(const JsonValue& profile) {
    const JsonValue samples = profile["samples"];
    const JsonValue weights = profile["weights"];
    if (samples.size() != weights.size()) {
      profile.Reject(fmt::format("the number of samples is {}, but the number of weights is {}",
                                 samples.size(), weights.size()));
    }
    std::vector<TrackRow> rows;
    rows.reserve(samples.size());
    std::vector<FrameId> stack;
    samples.ForEach([&](const JsonValue& sample) {
      stack.clear();
      sample.ForEach([&](const JsonValue& index) { stack.push_back(FrameAt(index)); });
      rows.push_back({builder_.Stack(stack)});
    });
    weights.ForEach(
        [row = rows.begin()](const JsonValue& weight) mutable { row++->weight = weight.Number(); });
    return rows;
  }

  std::vector<TrackRow> Events(const JsonValue& profile) {
    struct OpenFrame {
      int64_t index;
      size_t node;
    };
    CallTree tree(builder_);
    std::map<std::pair<size_t, FrameId>, size_t> children;
    std::vector<OpenFrame> open;
    std::vector<TrackRow> rows;
    std::optional<Exact> before;
    profile["events"].ForEach([&](const JsonValue& event) {
      const Exact at = event["at"].Number();
      const Exact from = before.value_or(at);
      if (at < from) event.Reject("it is earlier than the event before it");
      if (at > from && !open.empty())
        rows.push_back({tree.StackOf(open.back().node), at.Minus(from), from});
      before = at;

      const std::string_view type = event["type"].Text();
      const int64_t index = event["frame"].Integer();
      if (type == "O") {
        const size_t parent = open.empty() ? CallTree::kNoParent : open.back().node;
        const FrameId frame = FrameAt(event["frame"]);
        const auto [child, is_new] = children.try_emplace({parent, frame}, tree.size());
        if (is_new) tree.Add(parent, frame);
        open.push_back({index, child->second});
      } else if (type != "C") {
        event["type"].Reject("expected O or C");
      } else if (open.empty() || open.back().index != index) {
        event.Reject(fmt::format("it closes frame {}, which is not the innermost open one", index));
      } else {
        open.pop_back();
      }
    });
    if (!open.empty()) {
      profile["events"].Reject(fmt::format("frame {} is never closed", open.back().index));
    }
    return rows;
  }

  bool IsFrom(std::string_view exporter) const { return exporter_.starts_with(exporter); }

  // The format has no place for the clock.
  TypeId TimeType(std::string_view track_name) {
    if (IsFrom("Austin"))
      return Type(track_name.starts_with("CPU time") ? "cpu" : "wall", "nanoseconds");
    if (IsFrom("rbspy") || IsFrom("pyinstrument")) return Type("wall", "nanoseconds");
    // py-spy leaves idle threads out, unless told not to.
    const std::string_view guess = IsFrom("py-spy") ? "cpu" : "wall";
    const TypeId type = Type(guess, "nanoseconds");
    if (builder_.tables().Type(type).name != file_["name"].TextOr("")) guessed_clock_ = guess;
    return type;
  }

  std::string_view BytesName(std::string_view track_name) const {
    if (IsFrom("memray")) return "inuse_space";
    return IsFrom("Austin") && track_name.starts_with("Memory deallocation") ? "freed_space"
                                                                             : "alloc_space";
  }

  TypeId Type(std::string_view name, std::string_view unit) {
    return TypeByTitle(file_["name"].TextOr(""), {std::string(name), std::string(unit)}, builder_);
  }

  void AddTrack(const Track& track) {
    const std::string_view name = track.json["name"].TextOr("");
    const JsonValue unit_name = track.json["unit"];
    const auto known = ParseUnit(unit_name.Text());
    if (!known && unit_name.Text() != "none") unit_name.Reject("it is not a unit of speedscope");
    const Unit unit = known.value_or(Unit{Dimension::kCount, count_unit_.factor});
    const bool is_time = unit.dimension == Dimension::kTime;
    const bool counts_rows = is_time && track.is_sampled && rows_are_events_;

    Segment& segment = builder_.AddSegment({});
    if (counts_rows) segment.types.push_back(builder_.Type("samples", "count"));
    if (is_time) {
      segment.types.push_back(TimeType(name));
      builder_.SetDefaultType(segment.types.back());
      const int64_t start = track.json["startValue"].Scaled(unit.factor);
      // `convert` starts at 0, and keeps the duration apart from the width.
      const JsonValue last = IsFrom("stackproof")
                                 ? track.json["duration"].Or(track.json["endValue"])
                                 : track.json["endValue"];
      int64_t end = last.Scaled(unit.factor);
      // Its endValue counts processes. Each weight is the time since the sample before.
      if (IsFrom("rbspy")) {
        end = start;
        for (const TrackRow& row : track.rows)
          end = CheckedAdd(end, CheckedRound(row.weight * static_cast<Real>(unit.factor)));
      }
      if (IsFrom("rbspy") || IsFrom("Austin"))
        builder_.Derived(segment.types.back(), Derivation::kGapBefore);
      if (end < start) track.json.Reject("it ends before it starts");
      segment.span = {.start_ns = start, .duration_ns = CheckedSubtract(end, start)};
    } else if (unit.dimension == Dimension::kBytes) {
      segment.types.push_back(Type(BytesName(name), "bytes"));
    } else {
      segment.types.push_back(
          Type(IsFrom("memray") ? "inuse_objects" : "samples", known ? "count" : count_unit_.name));
    }

    if (!track.is_sampled) segment.row_kind = RowKind::kSpans;
    if (!track.is_sampled && is_time) builder_.Derived(segment.types.back(), Derivation::kGapAfter);

    std::vector<Label> labels;
    AppendText(kThreadNameKey, name, builder_, labels);
    const LabelSetId label_set = builder_.LabelSet(labels);
    for (const TrackRow& row : track.rows) {
      const Exact weight = row.weight.Times(static_cast<Real>(unit.factor));
      const std::array<int64_t, 2> values = {
          1, is_time ? CheckedRound(weight) : RoundWithLoss(weight, builder_)};
      const bool is_placed = is_time && row.at;
      segment.Add(row.stack, label_set, std::span(values).last(segment.types.size()),
                  is_placed ? CheckedRound(row.at.value_or(0).Times(static_cast<Real>(unit.factor)))
                            : kNoTimestamp,
                  is_placed ? values[1] : 0);
    }
  }

  JsonValue file_;
  std::string_view exporter_;
  std::string_view guessed_clock_;
  ProfileBuilder builder_;
  std::vector<FrameId> frames_;
  CountUnit count_unit_;
  bool rows_are_events_ = false;
};

bool LooksLikeSpeedscope(const Content& content) {
  if (content.HasJsonKey("shared") && content.HasJsonKey("profiles")) return true;
  return content.HasJsonKey("$schema") &&
         content.bytes().find("speedscope.app/file-format-schema") != std::string_view::npos;
}

std::vector<Profile> ReadSpeedscope(const Content& content) {
  const JsonDocument document(content.bytes());
  return OneRecord(SpeedscopeReader(document.root()).Read());
}

}  // namespace

extern const Reader kSpeedscopeReader = {
    .name = "speedscope",
    .looks_like = LooksLikeSpeedscope,
    .read = ReadSpeedscope,
};

}  // namespace stackproof
