#include "analysis/formats/writers/source.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "analysis/profile/labels.h"
#include "analysis/profile/summary.h"
#include "analysis/support/error.h"
#include "analysis/support/numbering.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool AllHaveTimestamps(const std::vector<Row>& rows) {
  return std::ranges::find(rows, kNoTimestamp, &Row::timestamp) == rows.end();
}

// The rows that are not zero in `column`, or in the type `also` beside it.
std::vector<Row> RowsOf(const Profile& profile, const Column& column, std::optional<TypeId> also) {
  std::vector<Row> rows;
  for (const Segment& segment : profile.segments) {
    if (!segment.ColumnOf(column.choice.type)) continue;
    rows.reserve(std::max(rows.capacity(), segment.size()));
    const auto other = also ? segment.ColumnOf(*also) : std::nullopt;
    for (size_t row = 0; row < segment.size(); ++row) {
      const int64_t value = column.ValueAt(segment, row);
      if (value != 0 || (other && segment.Value(row, *other) != 0)) {
        rows.push_back({&segment, row, value});
      }
    }
  }
  return rows;
}

}  // namespace

int64_t Column::ValueAt(const Segment& segment, size_t row) const {
  const auto position = segment.ColumnOf(choice.type);
  return position ? CheckedMultiply(segment.Value(row, *position), choice.FactorIn(segment)) : 0;
}

Column MakeColumn(const Profile& profile, const TypeChoice& choice) {
  Column column = {{profile.Type(choice.type).name, choice.unit}, choice};
  for (const Segment& segment : profile.segments) {
    if (!choice.by_period || !segment.ColumnOf(choice.type)) continue;
    if (const auto& period = segment.period) column.type.name = MeaningOf(period->type);
  }
  return column;
}

Column InBaseUnit(Column column) {
  if (const auto unit = ParseUnit(column.type.unit)) {
    column.type.unit = BaseUnit(unit->dimension);
    column.choice.factor *= unit->factor;
  }
  return column;
}

Dimension DimensionOf(const Column& column) {
  const auto unit = ParseUnit(column.type.unit);
  return unit ? unit->dimension : Dimension::kCount;
}

std::string Thread::Title() const {
  if (!name.empty()) return name;
  if (!id.empty()) return "thread " + id;
  return process.empty() ? "" : "process " + process;
}

std::vector<Row> Source::Rows(const Column& column) const {
  return RowsOf(profile, column, std::nullopt);
}

std::vector<Row> Source::Samples(const Column& column) const {
  const bool is_wall = MeaningOf(column.type) == kWallTime;
  return RowsOf(profile, column,
                is_wall ? EventCountType(profile, column.choice.type) : std::nullopt);
}

std::vector<ThreadRows> Source::ByThread(const std::vector<Row>& rows) const {
  Numbering<Thread, std::map<Thread, size_t>> numbers;
  std::unordered_map<LabelSetId, size_t> number_by_labels;
  std::vector<ThreadRows> threads;
  for (const Row& row : rows) {
    const auto [entry, is_new] = number_by_labels.try_emplace(row.labels());
    if (is_new) {
      const auto value = [&](std::string_view key) { return Join(ValuesOf(row.labels(), key)); };
      const Thread thread = {value(kProcessIdKey), value(kThreadIdKey), value(kThreadNameKey)};
      entry->second = numbers(thread);
      if (entry->second == threads.size()) threads.push_back({thread});
    }
    threads[entry->second].rows.push_back(row);
  }
  for (ThreadRows& thread : threads) {
    if (AllHaveTimestamps(thread.rows)) std::ranges::stable_sort(thread.rows, {}, &Row::timestamp);
  }
  return threads;
}

std::vector<const Segment*> Source::Segments() const {
  std::vector<const Segment*> segments;
  for (const Segment& segment : profile.segments) {
    const auto has = [&](const Column& column) {
      return segment.ColumnOf(column.choice.type).has_value();
    };
    if (std::ranges::any_of(columns, has)) segments.push_back(&segment);
  }
  return segments;
}

Span Source::WholeSpan() const {
  Span whole;
  const auto start_by = [&](int64_t time) {
    whole.start_ns = std::min(whole.start_ns.value_or(time), time);
  };
  std::vector<Span> spans;
  for (const Segment* segment : Segments()) {
    spans.push_back(segment->span);
    if (segment->span.start_ns) {
      start_by(*segment->span.start_ns);
      continue;
    }
    for (const int64_t timestamp : segment->timestamps) {
      if (timestamp != kNoTimestamp) start_by(timestamp);
    }
  }
  const Sum covered = CoveredNanos(spans);
  if (covered > std::numeric_limits<int64_t>::max()) Fail("the duration does not fit in 64 bits");
  whole.duration_ns = static_cast<int64_t>(covered);
  return whole;
}

std::optional<Period> Source::CommonPeriod() const {
  std::optional<Period> common;
  for (const Segment* segment : Segments()) {
    const auto& period = segment->period;
    if (!period || (common && (common->type != period->type || common->amount != period->amount))) {
      return std::nullopt;
    }
    common = period;
  }
  return common;
}

std::optional<int64_t> Source::PeriodNanos() const {
  const auto period = CommonPeriod();
  if (!period || period->amount <= 0) return std::nullopt;
  const auto unit = ParseUnit(period->type.unit);
  if (!unit || unit->dimension != Dimension::kTime) return std::nullopt;
  // Real files have periods in the wrong unit, which would come to days.
  if (period->amount > 100 * kNanosPerSecond / unit->factor) return std::nullopt;
  return period->amount * unit->factor;
}

std::vector<std::string> Source::ValuesOf(LabelSetId labels, std::string_view key) const {
  std::vector<std::string> values;
  for (const Label& label : profile.label_sets[labels]) {
    if (profile.Text(label.key) == key) values.push_back(TextOf(label));
  }
  return values;
}

std::string Source::TextOf(const Label& label) const {
  const std::string& value = profile.Text(label.value);
  if (label.form != LabelForm::kHex) return value;
  // A hex id without a letter would be read as another, decimal, number.
  const auto meant = IdSpellings(profile.Text(label.key), value, label.form);
  const auto read = IdSpellings(profile.Text(label.key), value, LabelForm::kText);
  return meant.empty() || meant == read ? value : meant.front();
}

std::optional<int64_t> Source::NumberOf(const Label& label) const {
  const std::string& value = profile.Text(label.value);
  const auto number = ParseInteger<int64_t>(value);
  const bool is_exact = number && std::to_string(*number) == value;
  return label.form == LabelForm::kNumber && is_exact ? number : std::nullopt;
}

std::string HexId(std::string_view key, std::string_view id) {
  const auto spellings = IdSpellings(key, id, LabelForm::kText);
  const size_t width = key == kTraceIdKey ? 32 : 16;
  const bool is_id = !spellings.empty() && spellings[0] != "0" && spellings[1].size() == width;
  return is_id ? spellings[1] : "";
}

void RefuseNegativeValues(const Source& source) {
  for (const Column& column : source.columns) {
    for (const Row& row : source.Rows(column)) {
      if (row.value > 0) continue;
      Fail(
          "the format has no negative values, and {} is {} at \"{}\"; convert to pprof or otlp, "
          "which can store them",
          column.Describe(), row.value, source.profile.Folded(row.stack()));
    }
  }
}

int64_t ShiftToUnixTime(const Source& source, Notes& notes) {
  const auto start = source.WholeSpan().start_ns;
  if (source.profile.clock == Clock::kUnix || !start || *start >= kStandInDateNs) return 0;
  notes.emplace_back("the input's times have no date, so they are counted from 2000-01-01");
  return kStandInDateNs;
}

void NoteMergedSpans(const Source& source, Notes& notes) {
  std::set<std::pair<std::optional<int64_t>, int64_t>> spans;
  for (const Segment* segment : source.Segments()) {
    spans.emplace(segment->span.start_ns, segment->span.duration_ns);
  }
  if (spans.size() < 2) return;
  notes.push_back(fmt::format("{} time spans become one, so rates may differ", spans.size()));
}

std::vector<std::vector<FrameId>> LocationsOf(const Profile& profile, StackId stack) {
  std::vector<std::vector<FrameId>> locations;
  const auto frames = profile.stacks[stack];
  for (size_t i = frames.size(); i-- > 0;) {
    const bool is_open = i + 1 < frames.size() && profile.At(frames[i + 1]).is_inlined != 0;
    if (!is_open || !profile.IsNamed(frames[i])) locations.emplace_back();
    locations.back().push_back(frames[i]);
  }
  return locations;
}

}  // namespace stackproof
