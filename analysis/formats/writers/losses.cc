#include "analysis/formats/writers/losses.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/formats/compression.h"
#include "analysis/formats/load.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/summary.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// What the samples to be written refer to.
struct Used {
  std::vector<FrameId> frames;
  std::vector<LabelSetId> label_sets;
  bool has_timestamps = false;
};

template <typename Id>
std::vector<Id> IdsOf(const std::vector<bool>& is_used) {
  std::vector<Id> ids;
  for (uint32_t i = 0; i < is_used.size(); ++i) {
    if (is_used[i]) ids.push_back(Id{i});
  }
  return ids;
}

Used UsedBy(const Source& source) {
  std::vector<bool> stacks(source.profile.stacks.size());
  std::vector<bool> frames(source.profile.frames.size());
  std::vector<bool> label_sets(source.profile.label_sets.size());
  bool has_timestamps = false;
  for (const Column& column : source.columns) {
    for (const Row& row : source.Rows(column)) {
      stacks[Index(row.stack())] = label_sets[Index(row.labels())] = true;
      has_timestamps |= row.timestamp() != kNoTimestamp;
    }
  }
  for (const StackId stack : IdsOf<StackId>(stacks)) {
    for (const FrameId frame : source.profile.stacks[stack]) frames[Index(frame)] = true;
  }
  return {IdsOf<FrameId>(frames), IdsOf<LabelSetId>(label_sets), has_timestamps};
}

bool Holds(const Writer& target, std::string_view key) {
  return target.holds_all_labels || std::ranges::find(target.labels, key) != target.labels.end();
}

void NoteTypes(const Source& source, const Writer& target, Notes& notes) {
  std::vector<std::string> names;
  for (uint32_t i = 0; i < source.profile.types.size(); ++i) {
    const auto holds_it = [&](const Column& column) {
      return column.choice.type == TypeId{i} ||
             (!target.holds_values &&
              EventCountType(source.profile, column.choice.type) == TypeId{i});
    };
    if (std::ranges::none_of(source.columns, holds_it) &&
        Summarize(source.profile, TypeId{i}).samples > 0) {
      names.push_back(source.profile.types[i].name);
    }
  }
  if (names.empty()) return;
  notes.push_back(fmt::format("types left out (--type picks one): {}", Join(names)));
}

Real TotalInBaseUnit(Sum total, const SampleType& type) {
  const auto unit = ParseUnit(type.unit);
  return static_cast<Real>(total) * static_cast<Real>(unit ? unit->factor : 1);
}

// The output's type that has the column's total: preferably of its name, else of its dimension.
std::optional<TypeId> FindCounterpart(const Source& source, const Column& column,
                                      const Profile& output) {
  Sum sum = 0;
  for (const Row& row : source.Rows(column)) sum += row.value;
  const Real total = TotalInBaseUnit(sum, column.type);
  std::optional<TypeId> best;
  int best_likeness = -1;
  for (uint32_t i = 0; i < output.types.size(); ++i) {
    const SampleType& type = output.types[i];
    const Real read = TotalInBaseUnit(Summarize(output, TypeId{i}).total, type);
    // JSON numbers are doubles, and a format without units holds the bare number.
    const bool is_bare =
        DimensionOf({.type = type}) == Dimension::kCount && read == static_cast<Real>(sum);
    if (!is_bare && std::abs(read - total) > std::abs(total) * 1e-12) continue;
    const int likeness = (type.name == column.type.name ? 2 : 0) +
                         (DimensionOf({.type = type}) == DimensionOf(column) ? 1 : 0);
    if (likeness > best_likeness) best = TypeId{i};
    best_likeness = std::max(best_likeness, likeness);
  }
  if (!best && sum != 0) {
    Fail("the output would not read back with the total of {}, which is {}", column.Describe(),
         FormatSum(sum));
  }
  return best;
}

void CompareTypes(const Source& source, const Profile& output, Notes& notes) {
  for (const Column& column : source.columns) {
    const auto counterpart = FindCounterpart(source, column, output);
    if (!counterpart) continue;
    const SampleType& type = output.Type(*counterpart);
    if (type.name != column.type.name || DimensionOf({.type = type}) != DimensionOf(column)) {
      notes.push_back(
          fmt::format("{} reads back as {}", column.Describe(), Column{.type = type}.Describe()));
    }
  }
  const auto is_time = [](const Column& column) { return DimensionOf(column) == Dimension::kTime; };
  if (std::ranges::none_of(source.columns, is_time) && !ChooseType(source.profile, kWallTime) &&
      ChooseType(output, kWallTime)) {
    notes.emplace_back("the output also reads as wall time, which the input did not measure");
  }
}

void CompareDurations(const Source& source, const Profile& output, Notes& notes) {
  std::vector<Span> spans;
  spans.reserve(output.segments.size());
  for (const Segment& segment : output.segments) spans.push_back(segment.span);
  const Real before = ToSeconds(source.WholeSpan().duration_ns);
  const Real after = ToSeconds(CoveredNanos(spans));
  if (std::abs(after - before) <= before / 1000) return;
  const auto describe = [](Real seconds) {
    return seconds == 0 ? "none" : fmt::format("{:.4g} s", static_cast<double>(seconds));
  };
  notes.push_back(fmt::format("the duration, {}, reads back as {}, so rates differ",
                              describe(before), describe(after)));
}

void CompareNames(const Source& source, const Profile& output, Notes& notes) {
  std::set<std::string_view> changed;
  for (const FrameId frame : UsedBy(source).frames) changed.insert(source.profile.NameOf(frame));
  for (const Function& function : output.functions) changed.erase(output.Text(function.name));
  if (changed.empty()) return;
  notes.push_back(fmt::format("function names that the format does not keep: {}, such as \"{}\"",
                              changed.size(), *changed.begin()));
}

}  // namespace

void NoteWhatIsLeftOut(const Source& source, const Writer& target, Notes& notes) {
  const Profile& profile = source.profile;
  const Used used = UsedBy(source);
  NoteTypes(source, target, notes);
  std::set<std::string> keys;
  for (const LabelSetId labels : used.label_sets) {
    for (const Label& label : profile.label_sets[labels]) {
      if (!Holds(target, profile.Text(label.key))) keys.insert(profile.Text(label.key));
    }
  }
  if (!keys.empty()) {
    notes.push_back("labels left out: " + Join(std::vector(keys.begin(), keys.end())));
  }
  if (used.has_timestamps && !target.holds_timestamps)
    notes.emplace_back("timestamps are left out");
  const auto has_spans = [&](const Segment* segment) {
    return !segment->reaches.empty() &&
           (!target.holds_traces || segment->row_kind != RowKind::kSpans);
  };
  if (target.holds_timestamps && std::ranges::any_of(source.Segments(), has_spans))
    notes.emplace_back("spans become instants, so windows may differ");
  const auto has_file = [&](FrameId frame) { return !profile.FileOf(frame).empty(); };
  if (!target.holds_files && std::ranges::any_of(used.frames, has_file)) {
    notes.emplace_back("source files and lines are left out");
  }
  const auto has_binary_facts = [&](FrameId id) {
    const Frame& frame = profile.At(id);
    return frame.address != 0 || frame.is_inlined != 0 ||
           profile.ModuleOf(id).build_id != StringId{};
  };
  if (!target.holds_modules && std::ranges::any_of(used.frames, has_binary_facts))
    notes.emplace_back("build ids, addresses or marks of inlining are left out");
  for (const Loss& loss : profile.losses) notes.push_back("in the input, " + loss.Describe());
}

void CompareWithOutput(const Source& source, const Writer& target, const std::string& bytes,
                       Notes& notes) {
  const std::string unpacked = IsCompressed(bytes) ? Decompress(bytes) : "";
  const Content content(unpacked.empty() ? bytes : unpacked);
  const Profile output = WithContext("the output would not read back", [&] {
    return MergeRecords(ReadRecords(content, target.name));
  });
  const Reader* detected = DetectReader(content);
  if (detected == nullptr || detected->name != target.name) {
    notes.push_back(fmt::format("stackproof needs --format {} to read the output", target.name));
  }
  if (target.holds_values) CompareTypes(source, output, notes);
  CompareDurations(source, output, notes);
  CompareNames(source, output, notes);
}

}  // namespace stackproof
