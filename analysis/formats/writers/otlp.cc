// OTLP profiles as protobuf, in the layout of v1.10: a Profile for each segment and type.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/writers/writer.h"
#include "analysis/profile/labels.h"
#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/numbering.h"
#include "analysis/support/text.h"
#include "otlp.pb.h"

namespace stackproof {
namespace {

// Our keys, and what OpenTelemetry's conventions call them.
constexpr auto kConventionalKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {kThreadIdKey, "thread.id"},
    {kThreadNameKey, "thread.name"},
    {kProcessIdKey, "process.pid"},
    {kServiceKey, "service.name"},
});

bool DescribesResource(std::string_view key) {
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"service.", "process.", "container.", "host.", "k8s."});
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return key.starts_with(prefix); });
}

void Append(const google::protobuf::MessageLite& message, std::string& bytes) {
  if (!message.AppendToString(&bytes)) Fail("the profile is over protobuf's limit of 2 GB");
}

// A key may occur once in a list of attributes, so it takes all of its labels.
using Attribute = std::pair<std::string, std::vector<Label>>;
using Attributes = std::set<Attribute>;

struct SampleContext {
  std::vector<int32_t> attributes;
  int32_t link = 0;
};

template <typename Key, typename Map>
int32_t IndexIn(Numbering<Key, Map>& table, const std::type_identity_t<Key>& key) {
  return static_cast<int32_t>(table(key));
}

// Timestamps should lie in [time, time + duration). A duration of 0 is unknown, and stays so.
Span SpanAroundSamples(const Segment& segment) {
  Span span = segment.span;
  if (!span.start_ns) return span;
  int64_t start = *span.start_ns;
  int64_t end = CheckedAdd(start, span.duration_ns);
  for (const int64_t time : segment.timestamps) {
    if (time == kNoTimestamp) continue;
    start = std::min(start, time);
    end = std::max(end, CheckedAdd(time, 1));
  }
  return {.start_ns = start,
          .duration_ns = span.duration_ns == 0 ? 0 : CheckedSubtract(end, start)};
}

class OtlpWriter {
 public:
  OtlpWriter(const Source& source, Notes& notes)
      : source_(source),
        profile_(source.profile),
        notes_(notes),
        shift_(ShiftToUnixTime(source, notes)) {
    // Entry 0 of every table is its zero value.
    strings_({});
    functions_({});
    locations_({});
    modules_({});
    stacks_({});
    links_({std::string(32, '0'), std::string(16, '0')});
    attributes_({});
  }

  std::string Write() && {
    std::map<uint32_t, std::vector<const Segment*>> resources;
    for (const Segment* segment : source_.Segments()) {
      resources[segment->span.resource].push_back(segment);
    }
    for (const auto& [id, segments] : resources) AddResource(segments);
    AddDictionary();
    if (added_up_ > 0) {
      notes_.push_back(fmt::format(
          "{} without a timestamp added to another of the same stack and labels, as OTLP asks",
          Plural(added_up_, "value")));
    }
    std::string bytes;
    Append(file_, bytes);
    return bytes;
  }

 private:
  int32_t String(const std::string& text) { return IndexIn(strings_, text); }

  Attributes AttributesOf(LabelSetId labels) const {
    std::map<std::string, std::vector<Label>> by_key;
    for (const Label& label : profile_.label_sets[labels]) {
      std::string key = profile_.Text(label.key_as_spelled);
      for (const auto& [ours, conventional] : kConventionalKeys) {
        if (key == ours) key = conventional;
      }
      by_key[key].push_back(label);
    }
    return {by_key.begin(), by_key.end()};
  }

  // What all samples of a resource say about their process or host.
  Attributes SharedAttributes(const std::vector<const Segment*>& segments) const {
    std::set<LabelSetId> label_sets;
    for (const Segment* segment : segments) {
      label_sets.insert(segment->label_sets.begin(), segment->label_sets.end());
    }
    if (label_sets.empty()) return {};
    Attributes shared = AttributesOf(*label_sets.begin());
    for (const LabelSetId labels : label_sets) {
      const Attributes own = AttributesOf(labels);
      std::erase_if(shared, [&](const Attribute& attribute) {
        return !DescribesResource(attribute.first) || !own.contains(attribute);
      });
    }
    return shared;
  }

  void AddResource(const std::vector<const Segment*>& segments) {
    resource_attributes_ = SharedAttributes(segments);
    // Two resources with equal attributes would be one, and their rates would no longer add up.
    if (!written_resources_.insert(resource_attributes_).second) resource_attributes_.clear();
    contexts_.clear();
    otlp::ResourceProfiles& message = *file_.add_resource_profiles();
    otlp::Resource& resource = *message.mutable_resource();
    for (const auto& [key, labels] : resource_attributes_) {
      otlp::KeyValue& pair = *resource.add_attributes();
      pair.set_key(key);
      SetValue(labels, *pair.mutable_value());
    }
    otlp::ScopeProfiles& scope = *message.add_scope_profiles();
    scope.mutable_scope()->set_name("stackproof");
    scope.mutable_scope()->set_version(STACKPROOF_VERSION);
    for (const Segment* segment : segments) {
      for (const Column& column : source_.columns) {
        if (segment->ColumnOf(column.choice.type)) AddProfiles(*segment, column, scope);
      }
    }
  }

  // The samples of a Profile should have one shape, so those with timestamps get their own.
  void AddProfiles(const Segment& segment, const Column& column, otlp::ScopeProfiles& scope) {
    std::vector<Row> timed;
    std::vector<Row> untimed;
    for (size_t index = 0; index < segment.size(); ++index) {
      const Row row = {&segment, index, column.ValueAt(segment, index)};
      if (row.value != 0) (row.timestamp() == kNoTimestamp ? untimed : timed).push_back(row);
    }
    // As bytes: a message for each sample would take ten times as much.
    const auto add = [&](const std::vector<Row>& rows) {
      std::string bytes = Header(segment, column).SerializeAsString();
      AppendSamples(rows, bytes);
      otlp::ScopeProfiles::GetReflection()->MutableUnknownFields(&scope)->AddLengthDelimited(
          otlp::ScopeProfiles::kProfilesFieldNumber, bytes);
    };
    if (!timed.empty()) add(timed);
    if (!untimed.empty() || timed.empty()) add(untimed);
  }

  otlp::Profile Header(const Segment& segment, const Column& column) {
    otlp::Profile message;
    SetType(column.type, *message.mutable_sample_type());
    const Span span = SpanAroundSamples(segment);
    if (span.start_ns) message.set_time_unix_nano(UnixTime(*span.start_ns));
    message.set_duration_nano(static_cast<uint64_t>(span.duration_ns));
    if (segment.period && segment.period->amount != 0) {
      SetType(segment.period->type, *message.mutable_period_type());
      message.set_period(segment.period->amount);
    }
    return message;
  }

  uint64_t UnixTime(int64_t time) const {
    const int64_t unix_time = CheckedAdd(time, shift_);
    if (unix_time < 0) Fail("the format has no times before 1970, and the input has {} ns", time);
    return static_cast<uint64_t>(unix_time);
  }

  void SetType(const SampleType& type, otlp::ValueType& message) {
    message.set_type_strindex(String(type.name));
    message.set_unit_strindex(String(type.unit));
  }

  // Rows of one stack and one set of labels are one sample.
  void AppendSamples(const std::vector<Row>& rows, std::string& bytes) {
    std::vector<std::pair<size_t, const Row*>> by_sample;
    by_sample.reserve(rows.size());
    for (Numbering<std::pair<StackId, LabelSetId>> numbers; const Row& row : rows)
      by_sample.emplace_back(numbers({row.stack(), row.labels()}), &row);
    std::ranges::sort(by_sample);
    otlp::Profile part;
    otlp::Sample* sample = nullptr;
    for (size_t i = 0; i < by_sample.size(); ++i) {
      const Row& row = *by_sample[i].second;
      if (i == 0 || by_sample[i - 1].first != by_sample[i].first) {
        Append(part, bytes);
        part.Clear();
        sample = part.add_samples();
        sample->set_stack_index(IndexIn(stacks_, row.stack()));
        const SampleContext& context = ContextOf(row.labels());
        for (const int32_t index : context.attributes) sample->add_attribute_indices(index);
        sample->set_link_index(context.link);
      }
      if (row.timestamp() != kNoTimestamp) {
        sample->add_values(row.value);
        sample->add_timestamps_unix_nano(UnixTime(row.timestamp()));
      } else if (sample->values().empty()) {
        sample->add_values(row.value);
      } else {
        sample->set_values(0, CheckedAdd(sample->values(0), row.value));
        ++added_up_;
      }
    }
    Append(part, bytes);
  }

  const SampleContext& ContextOf(LabelSetId labels) {
    const auto [entry, is_new] = contexts_.try_emplace(labels);
    SampleContext& context = entry->second;
    if (!is_new) return context;
    const std::string trace = HexId(kTraceIdKey, Join(source_.ValuesOf(labels, kTraceIdKey)));
    const std::string span = HexId(kSpanIdKey, Join(source_.ValuesOf(labels, kSpanIdKey)));
    if (!trace.empty() && !span.empty()) context.link = IndexIn(links_, {trace, span});
    for (const Attribute& attribute : AttributesOf(labels)) {
      const auto is = [&](std::string_view key, const std::string& value) {
        return attribute.first == key && profile_.Text(attribute.second.front().value) == value;
      };
      const bool is_in_link = context.link != 0 && (is(kTraceIdKey, trace) || is(kSpanIdKey, span));
      if (is_in_link || resource_attributes_.contains(attribute)) continue;
      context.attributes.push_back(IndexIn(attributes_, attribute));
    }
    return context;
  }

  void SetValue(std::span<const Label> labels, otlp::AnyValue& value) const {
    if (labels.size() > 1) {
      for (const Label& label : labels) {
        SetValue({&label, 1}, *value.mutable_array_value()->add_values());
      }
    } else if (const auto number = source_.NumberOf(labels.front())) {
      value.set_int_value(*number);
    } else {
      value.set_string_value(source_.TextOf(labels.front()));
    }
  }

  void AddLocation(const std::vector<FrameId>& frames, otlp::Location& message) {
    if (frames.empty()) return;
    const Frame& outer = profile_.At(frames.back());
    message.set_mapping_index(IndexIn(modules_, outer.module));
    message.set_address(outer.address);
    // A location without lines is named after its binary again.
    const std::string& binary = profile_.Text(profile_.ModuleOf(frames.back()).file);
    const bool is_bare = outer.naming != Naming::kSymbol && frames.size() == 1 && !binary.empty() &&
                         profile_.NameOf(frames[0]) == binary.substr(binary.rfind('/') + 1);
    for (const FrameId frame : is_bare ? std::vector<FrameId>() : frames) {
      otlp::Line& line = *message.add_lines();
      line.set_function_index(IndexIn(functions_, profile_.At(frame).function));
      line.set_line(profile_.At(frame).line);
    }
  }

  void AddMapping(const Module& module, otlp::Mapping& message) {
    message.set_filename_strindex(String(profile_.Text(module.file)));
    message.set_memory_start(module.start);
    message.set_memory_limit(module.limit);
    message.set_file_offset(module.file_offset);
    if (module.build_id == StringId{}) return;
    message.add_attribute_indices(
        IndexIn(attributes_, {"process.executable.build_id.gnu",
                              {{.value = module.build_id, .form = LabelForm::kText}}}));
  }

  // Each table comes before those that it adds entries to.
  void AddDictionary() {
    otlp::Dictionary& tables = *file_.mutable_dictionary();

    for (const StackId stack : stacks_.keys()) {
      otlp::Stack& message = *tables.add_stack_table();
      for (const std::vector<FrameId>& frames : LocationsOf(profile_, stack)) {
        message.add_location_indices(IndexIn(locations_, frames));
      }
    }
    for (const std::vector<FrameId>& frames : locations_.keys())
      AddLocation(frames, *tables.add_location_table());
    for (const FunctionId id : functions_.keys()) {
      const auto& [name, system_name, file] = profile_.functions[Index(id)];
      otlp::Function& message = *tables.add_function_table();
      message.set_name_strindex(String(profile_.Text(name)));
      message.set_system_name_strindex(String(profile_.Text(system_name)));
      message.set_filename_strindex(String(profile_.Text(file)));
    }
    for (const ModuleId id : modules_.keys())
      AddMapping(profile_.modules[Index(id)], *tables.add_mapping_table());
    for (const auto& [trace, span] : links_.keys()) {
      otlp::Link& message = *tables.add_link_table();
      message.set_trace_id(FromHex(trace).value_or(""));
      message.set_span_id(FromHex(span).value_or(""));
    }
    for (const auto& [key, labels] : attributes_.keys()) {
      otlp::Attribute& message = *tables.add_attribute_table();
      message.set_key_strindex(String(key));
      if (!labels.empty()) SetValue(labels, *message.mutable_value());
    }
    for (const std::string& text : strings_.keys()) tables.add_string_table(text);
  }

  const Source& source_;
  const Profile& profile_;
  Notes& notes_;
  int64_t shift_;
  size_t added_up_ = 0;
  otlp::ProfilesData file_;

  Numbering<std::string> strings_;
  Numbering<FunctionId> functions_;
  Numbering<ModuleId> modules_;
  Numbering<std::vector<FrameId>> locations_;
  Numbering<StackId> stacks_;
  Numbering<std::pair<std::string, std::string>> links_;
  Numbering<Attribute, std::map<Attribute, size_t>> attributes_;
  std::set<Attributes> written_resources_;

  // Of the resource that is being written.
  Attributes resource_attributes_;
  std::map<LabelSetId, SampleContext> contexts_;
};

}  // namespace

extern const Writer kOtlpWriter = {
    .name = "otlp",
    .types = TypesHeld::kAll,
    .holds_all_labels = true,
    .holds_modules = true,
    .write = [](const Source& source, Notes& notes) { return OtlpWriter(source, notes).Write(); },
};

}  // namespace stackproof
