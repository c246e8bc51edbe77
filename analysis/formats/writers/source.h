// A profile as writers see it: the types to write, and the views of it that several formats need.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/profile/meaning.h"
#include "analysis/profile/profile.h"

namespace stackproof {

// Sentences for the user on what the output does not hold.
using Notes = std::vector<std::string>;

// One type to write.
struct Column {
  SampleType type;  // As the output should call it.
  TypeChoice choice;

  // The row's value in `type.unit`; 0 if the segment does not have the type.
  int64_t ValueAt(const Segment& segment, size_t row) const;
  std::string Describe() const { return type.name + " (" + type.unit + ")"; }
};

Column MakeColumn(const Profile& profile, const TypeChoice& choice);

// The same column in nanoseconds, bytes or counts, if its unit is known.
Column InBaseUnit(Column column);

// What a column's unit measures. A unit that we do not know counts something.
Dimension DimensionOf(const Column& column);

// One sample, with its value in one column.
struct Row {
  const Segment* segment;
  size_t index;
  int64_t value;

  StackId stack() const { return segment->stacks[index]; }
  LabelSetId labels() const { return segment->label_sets[index]; }
  int64_t timestamp() const { return segment->Timestamp(index); }
};

// As the labels tell it. A part that they do not tell is empty.
struct Thread {
  std::string process;
  std::string id;
  std::string name;
  // Its name, else what else is known of it. Empty if nothing is.
  std::string Title() const;
  auto operator<=>(const Thread&) const = default;
};

struct ThreadRows {
  Thread thread;
  std::vector<Row> rows;  // By time if all have a timestamp, else in the order of the input.
};

struct Source {
  const Profile& profile;
  std::vector<Column> columns;  // Never empty.

  // The rows that are not zero in `column`.
  std::vector<Row> Rows(const Column& column) const;
  // The same, and for wall time also samples that last no time, such as a Sentry thread's last.
  std::vector<Row> Samples(const Column& column) const;
  std::vector<ThreadRows> ByThread(const std::vector<Row>& rows) const;

  // The segments that have at least one of the columns.
  std::vector<const Segment*> Segments() const;
  // One span for them all: the earliest start or timestamp, and the time that they cover.
  Span WholeSpan() const;
  // The period of those segments, if they agree on one.
  std::optional<Period> CommonPeriod() const;
  // The same in nanoseconds, if it is a plausible time.
  std::optional<int64_t> PeriodNanos() const;

  // The values of a canonical key.
  std::vector<std::string> ValuesOf(LabelSetId labels, std::string_view key) const;
  // A label's value for a format that cannot mark it as hex.
  std::string TextOf(const Label& label) const;
  // A label's value if the input had it as a number.
  std::optional<int64_t> NumberOf(const Label& label) const;
};

// A span or trace id in full-width hex. Empty if it is not one, or is 0.
std::string HexId(std::string_view key, std::string_view id);

// Fails, naming a stack, if a value is below zero.
void RefuseNegativeValues(const Source& source);

// Formats that need a date get this one when the input has none: 2000-01-01T00:00:00Z.
inline constexpr int64_t kStandInDateNs = 946'684'800 * kNanosPerSecond;

// What to add to the profile's times to make them count from 1970. Notes it if that is not 0.
int64_t ShiftToUnixTime(const Source& source, Notes& notes);

// For a format with one span: notes it if the input's segments have several.
void NoteMergedSpans(const Source& source, Notes& notes);

// The frames that share an address, innermost first, for each address from the leaf up.
std::vector<std::vector<FrameId>> LocationsOf(const Profile& profile, StackId stack);

}  // namespace stackproof
