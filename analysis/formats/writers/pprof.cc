// pprof, gzipped. It holds all of the model but for several spans and periods.

#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/error.h"
#include "analysis/support/numbering.h"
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
      for (size_t row = 0; row < segment->size(); ++row) {
        if (file_.sample_size() == kSamplesAtOnce) Flush();
        AddSample(columns, *segment, row);
      }
    }
    AddTables();
    Flush();
    gzip_.Close();
    return std::move(bytes_);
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
    const auto [ids, is_new] = location_ids_.try_emplace(segment.stacks[row]);
    if (is_new) {
      for (const auto& location : LocationsOf(profile_, segment.stacks[row]))
        ids->second.push_back(locations_(location) + 1);
    }
    sample.mutable_location_id()->Add(ids->second.begin(), ids->second.end());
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
    Numbering<ModuleId> modules;
    Numbering<FunctionId> functions;
    std::set<ModuleId> with_symbols;
    // pprof takes the first mapping for the program's own.
    std::set<ModuleId> used;
    for (const auto& frames : locations_.keys()) used.insert(profile_.At(frames.back()).module);
    for (const ModuleId module : used) {
      if (module != ModuleId{}) modules(module);
    }
    for (const std::vector<FrameId>& frames : locations_.keys()) {
      const Frame& outer = profile_.At(frames.back());
      pprof::Location& location = *file_.add_location();
      location.set_id(static_cast<uint64_t>(file_.location_size()));
      location.set_mapping_id(modules(outer.module) + 1);
      location.set_address(outer.address);
      if (outer.naming == Naming::kNone) continue;
      with_symbols.insert(outer.module);
      for (const FrameId frame : frames) {
        pprof::Line& line = *location.add_line();
        line.set_function_id(functions(profile_.At(frame).function) + 1);
        line.set_line(profile_.At(frame).line);
      }
    }
    for (const FunctionId id : functions.keys()) {
      const auto& [name, system_name, source_file] = profile_.functions[Index(id)];
      pprof::Function& function = *file_.add_function();
      function.set_id(static_cast<uint64_t>(file_.function_size()));
      function.set_name(String(profile_.Text(name)));
      function.set_system_name(String(profile_.Text(system_name)));
      function.set_filename(String(profile_.Text(source_file)));
    }
    for (const ModuleId id : modules.keys()) {
      const Module& module = profile_.modules[Index(id)];
      pprof::Mapping& mapping = *file_.add_mapping();
      mapping.set_id(static_cast<uint64_t>(file_.mapping_size()));
      mapping.set_filename(String(profile_.Text(module.file)));
      mapping.set_build_id(String(profile_.Text(module.build_id)));
      mapping.set_memory_start(module.start);
      mapping.set_memory_limit(module.limit);
      mapping.set_file_offset(module.file_offset);
      // It tells pprof that the names are final, so that it looks for no binary.
      mapping.set_has_functions(with_symbols.contains(id));
    }
    for (const auto& text : strings_.keys()) file_.add_string_table(text.value_or(""));
  }

  // Messages that follow each other read as one.
  void Flush() {
    if (!file_.SerializeToZeroCopyStream(&gzip_))
      Fail("the profile is over protobuf's limit of 2 GB");
    file_.Clear();
  }

  static constexpr int kSamplesAtOnce = 1000;

  const Source& source_;
  const Profile& profile_;
  int64_t shift_;
  pprof::Profile file_;  // What is not yet in the bytes.
  std::string bytes_;
  google::protobuf::io::StringOutputStream stream_{&bytes_};
  google::protobuf::io::GzipOutputStream gzip_{&stream_};
  Numbering<std::optional<std::string>> strings_;
  Numbering<std::vector<FrameId>> locations_;
  std::unordered_map<StackId, std::vector<uint64_t>> location_ids_;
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
    .holds_modules = true,
    .holds_unnamed_frames = true,
    .write = WritePprof,
};

}  // namespace stackproof
