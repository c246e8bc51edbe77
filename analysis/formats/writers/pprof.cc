// pprof, gzipped. It holds all of the model but for several spans and periods.

#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <ranges>

#include "analysis/formats/writers/numbering.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

// Without a common period, time that the input gave as events of a period needs its own column.
std::vector<Column> WithTimeByPeriod(const Source& source) {
  std::vector<Column> columns = source.columns;
  for (const std::string_view meaning : {kCpuTime, kWallTime}) {
    const auto time = ChooseType(source.profile, meaning);
    if (!time || !time->by_period) continue;
    const bool has_events = std::ranges::any_of(source.columns, [&](const Column& column) {
      return column.choice.type == time->type && !column.choice.by_period;
    });
    if (has_events) columns.push_back(MakeColumn(source.profile, *time));
  }
  return columns;
}

class PprofWriter {
 public:
  PprofWriter(const Source& source, Notes& notes)
      : source_(source), profile_(source.profile), shift_(ShiftToUnixTime(source, notes)) {
    // Index 0 means "absent", so an empty label value needs a second empty string.
    strings_(std::nullopt);
  }

  std::string Write() && {
    const auto period = source_.CommonPeriod();
    const std::vector<Column> columns = period ? source_.columns : WithTimeByPeriod(source_);
    for (const Column& column : columns) {
      SetType(column.type, *file_.add_sample_type());
      if (column.choice.type == profile_.default_type) {
        file_.set_default_sample_type(String(column.type.name));
      }
    }
    if (period) {
      SetType(period->type, *file_.mutable_period_type());
      file_.set_period(period->amount);
    }
    const Span span = source_.WholeSpan();
    if (span.start_ns) file_.set_time_nanos(CheckedAdd(*span.start_ns, shift_));
    file_.set_duration_nanos(span.duration_ns);
    for (const Segment* segment : source_.Segments()) {
      for (size_t row = 0; row < segment->size(); ++row) AddSample(columns, *segment, row);
    }
    AddTables();
    return Compressed();
  }

 private:
  int64_t PresentString(const std::string& text) { return static_cast<int64_t>(strings_(text)); }
  int64_t String(const std::string& text) { return text.empty() ? 0 : PresentString(text); }

  void SetType(const SampleType& type, pprof::ValueType& message) {
    message.set_type(String(type.name));
    message.set_unit(String(type.unit));
  }

  void AddSample(const std::vector<Column>& columns, const Segment& segment, size_t row) {
    pprof::Sample& sample = *file_.add_sample();
    for (const Column& column : columns) sample.add_value(column.ValueAt(segment, row));
    for (const FrameId frame : profile_.stacks[segment.stacks[row]] | std::views::reverse) {
      sample.add_location_id(frames_(frame) + 1);
    }
    for (const Label& label : profile_.label_sets[segment.label_sets[row]]) {
      pprof::Label& message = *sample.add_label();
      message.set_key(String(profile_.Text(label.key_as_spelled)));
      // A number that is 0 would read as no label at all.
      message.set_num(source_.NumberOf(label).value_or(0));
      if (message.num() == 0) message.set_str(PresentString(source_.TextOf(label)));
    }
    if (segment.Timestamp(row) != kNoTimestamp) {
      pprof::Label& message = *sample.add_label();
      message.set_key(String(std::string(kTimestampKey)));
      message.set_num(CheckedAdd(segment.Timestamp(row), shift_));
      if (message.num() == 0) message.set_num_unit(String("nanoseconds"));
    }
  }

  void AddTables() {
    // It tells pprof that the names are final, so that it looks for no binary.
    pprof::Mapping& mapping = *file_.add_mapping();
    mapping.set_id(1);
    mapping.set_has_functions(true);
    uint64_t id = 0;
    for (const FrameId frame : frames_.keys()) {
      pprof::Function& function = *file_.add_function();
      function.set_id(++id);
      function.set_name(String(profile_.NameOf(frame)));
      function.set_filename(String(profile_.FileOf(frame)));
      pprof::Location& location = *file_.add_location();
      location.set_id(id);
      location.set_mapping_id(mapping.id());
      location.add_line()->set_function_id(id);
    }
    for (const auto& text : strings_.keys()) file_.add_string_table(text.value_or(""));
  }

  std::string Compressed() const {
    std::string bytes;
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::GzipOutputStream gzip(&stream);
    if (!file_.SerializeToZeroCopyStream(&gzip) || !gzip.Close()) {
      Fail("the profile is over protobuf's limit of 2 GB");
    }
    return bytes;
  }

  const Source& source_;
  const Profile& profile_;
  int64_t shift_;
  pprof::Profile file_;
  Numbering<std::optional<std::string>> strings_;
  Numbering<FrameId> frames_;
};

std::string WritePprof(const Source& source, Notes& notes) {
  NoteMergedSpans(source, notes);
  return PprofWriter(source, notes).Write();
}

}  // namespace

extern const Writer kPprofWriter = {
    .name = "pprof",
    .types = TypesHeld::kAll,
    .holds_all_labels = true,
    .write = WritePprof,
};

}  // namespace stackproof
