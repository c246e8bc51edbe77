#include "analysis/formats/readers/otlp/message.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/formats/readers/otlp/dictionary.h"
#include "analysis/formats/readers/otlp/upgrade.h"
#include "analysis/profile/labels.h"
#include "analysis/support/text.h"
#include "otlp_old.pb.h"

namespace stackproof {
namespace {

// Adds the labels of an enclosing level, except for keys that `labels` has itself.
void Inherit(const std::vector<Label>& outer, std::vector<Label>& labels) {
  const auto own = static_cast<std::ptrdiff_t>(labels.size());
  for (const Label& label : outer) {
    const auto end = labels.begin() + own;
    if (std::ranges::find(labels.begin(), end, label.key, &Label::key) == end) {
      labels.push_back(label);
    }
  }
}

// A Profile message without its samples.
otlp::Profile DecodeHeader(const Slice& profile, OtlpLayout layout) {
  const std::string bytes = WithoutField(profile, otlp::Profile::kSamplesFieldNumber);
  otlp::Profile header;
  if (layout != OtlpLayout::k1_8) {
    Decode({bytes}, header);
    return header;
  }
  otlp_old::ProfileV8 old;
  Decode({bytes}, old);
  *header.mutable_sample_type() = old.sample_type();
  *header.mutable_period_type() = old.period_type();
  *header.mutable_attribute_indices() = old.attribute_indices();
  header.set_time_unix_nano(old.time_unix_nano());
  header.set_duration_nano(old.duration_nano());
  header.set_period(old.period());
  header.set_dropped_attributes_count(old.dropped_attributes_count());
  return header;
}

class MessageReader {
 public:
  MessageReader(const Slice& message, OtlpLayout layout, OtlpRules rules)
      : message_(message),
        layout_(layout),
        rules_(rules),
        dictionary_(FieldsOf(message, otlp::ProfilesData::kDictionaryFieldNumber), builder_) {}

  Profile Read() && {
    for (const Slice& resource :
         FieldsOf(message_, otlp::ProfilesData::kResourceProfilesFieldNumber)) {
      ReadResource(resource);
    }
    builder_.CountLoss(loss::kNoSymbol,
                       "frames have no symbol; they are named after their binary, or left out",
                       bare_frames_);
    return std::move(builder_).Finish();
  }

 private:
  // The labels of the Resource or Scope in field 1.
  template <typename Owner>
  std::vector<Label> AttributesOf(const Slice& parent, std::string_view what) {
    std::vector<Label> labels;
    for (const Slice& slice : FieldsOf(parent, 1)) {
      AtOffset(what, slice, [&] {
        Owner owner;
        Decode(slice, owner);
        for (const auto& pair : owner.attributes()) dictionary_.AppendKeyValue(pair, labels);
        CountDropped(owner.dropped_attributes_count());
      });
    }
    return labels;
  }

  void CountDropped(uint32_t count) {
    builder_.CountLoss(loss::kLostLabels, "attributes were dropped by the producer", count);
  }

  void ReadResource(const Slice& resource) {
    const std::vector<Label> labels = AttributesOf<otlp::Resource>(resource, "resource");
    // Batching repeats a resource, which is known by its attributes. Without any it is unknown.
    uint32_t id = next_resource_++;
    if (!labels.empty()) id = resources_.try_emplace(builder_.LabelSet(labels), id).first->second;
    for (const Slice& scope :
         FieldsOf(resource, otlp::ResourceProfiles::kScopeProfilesFieldNumber)) {
      std::vector<Label> scope_labels = AttributesOf<otlp::Scope>(scope, "scope");
      Inherit(labels, scope_labels);
      for (const Slice& profile : FieldsOf(scope, otlp::ScopeProfiles::kProfilesFieldNumber)) {
        ReadProfile(profile, id, scope_labels);
      }
    }
  }

  SampleType TypeOf(const otlp::ValueType& type) const {
    return {dictionary_.Text(type.type_strindex()), dictionary_.Text(type.unit_strindex())};
  }

  Segment& AddSegment(const otlp::Profile& header, uint32_t resource) {
    SampleType type = TypeOf(header.sample_type());
    if (type == SampleType{}) type = {"samples", "count"};
    Segment& segment = builder_.AddSegment(
        {builder_.Type(type.name, type.unit)},
        {.resource = resource, .duration_ns = static_cast<int64_t>(header.duration_nano())});
    if (header.time_unix_nano() != 0) {
      segment.span.start_ns = static_cast<int64_t>(header.time_unix_nano());
    }
    if (header.period() != 0) segment.period = {TypeOf(header.period_type()), header.period()};
    return segment;
  }

  void ReadProfile(const Slice& profile, uint32_t resource, const std::vector<Label>& outer) {
    Segment* segment = nullptr;
    std::vector<Label> labels;
    AtOffset("profile", profile, [&] {
      const otlp::Profile header = DecodeHeader(profile, layout_);
      segment = &AddSegment(header, resource);
      for (const int32_t index : header.attribute_indices()) {
        dictionary_.AppendAttribute(index, labels);
      }
      CountDropped(header.dropped_attributes_count());
    });
    Inherit(outer, labels);
    FieldReader reader(profile);
    while (const auto field = reader.Next()) {
      if (field->number != otlp::Profile::kSamplesFieldNumber) continue;
      AtOffset("sample", field->Bytes(), [&] {
        if (layout_ == OtlpLayout::k1_10) {
          ReadSample(field->payload, sample_, labels, *segment);
        } else {
          ReadSample(field->payload, old_sample_, labels, *segment);
        }
      });
    }
  }

  // Takes the label that pprof uses for a timestamp out of `labels`; converters carry it over.
  int64_t TakeTimestampLabel(std::vector<Label>& labels) const {
    const auto found = std::ranges::find(labels, timestamp_key_, &Label::key);
    if (found == labels.end()) return kNoTimestamp;
    const auto timestamp = ParseInteger<int64_t>(builder_.tables().Text(found->value));
    if (timestamp) labels.erase(found);
    return timestamp.value_or(kNoTimestamp);
  }

  template <typename Sample>
  void CheckStrictly(const Sample& sample) const {
    if (sample.timestamps_unix_nano().empty() && sample.values_size() > 1) {
      Fail("it has several values and no timestamp");
    }
    std::set<StringId> keys;
    for (const int32_t index : sample.attribute_indices()) {
      std::vector<Label> labels;
      dictionary_.AppendAttribute(index, labels);
      if (!labels.empty() && !keys.insert(labels.front().key_as_spelled).second) {
        Fail("it has two attributes with one key");
      }
    }
  }

  template <typename Sample>
  void ReadSample(const Slice& slice, Sample& sample, const std::vector<Label>& outer,
                  Segment& segment) {
    Decode(slice, sample);
    if (rules_ == OtlpRules::kStrict) CheckStrictly(sample);
    std::vector<Label> labels;
    for (const int32_t index : sample.attribute_indices()) {
      dictionary_.AppendAttribute(index, labels);
    }
    std::vector<Label> link;
    dictionary_.AppendLink(sample.link_index(), link);
    Inherit(link, labels);
    Inherit(outer, labels);
    const int64_t labelled_time = TakeTimestampLabel(labels);
    const LabelSetId label_set = builder_.LabelSet(std::move(labels));
    const OtlpDictionary::Stack& stack = dictionary_.StackAt(sample.stack_index());
    bare_frames_ += stack.bare_frames;

    const int values = sample.values_size();
    const int times = sample.timestamps_unix_nano_size();
    if (values == 0 && times == 0) Fail("it has neither a value nor a timestamp");
    if (values != 0 && times != 0 && values != times) {
      Fail("its {} values do not pair up with its {} timestamps", values, times);
    }
    for (int i = 0; i < std::max(values, times); ++i) {
      const int64_t value = values == 0 ? 1 : sample.values(i);
      segment.Add(
          stack.id, label_set, {&value, 1},
          times == 0 ? labelled_time : static_cast<int64_t>(sample.timestamps_unix_nano(i)));
    }
  }

  Slice message_;
  OtlpLayout layout_;
  OtlpRules rules_;
  ProfileBuilder builder_;
  OtlpDictionary dictionary_;
  StringId timestamp_key_ = builder_.String(kTimestampKey);
  std::map<LabelSetId, uint32_t> resources_;
  uint32_t next_resource_ = 0;
  uint64_t bare_frames_ = 0;
  // Reused from sample to sample.
  otlp::Sample sample_;
  otlp_old::SampleV9 old_sample_;
};

}  // namespace

Profile ReadOtlpMessage(const Slice& message, OtlpLayout layout, OtlpRules rules) {
  if (layout >= OtlpLayout::k1_8) return MessageReader(message, layout, rules).Read();
  const UpgradedOtlp upgraded = UpgradeOtlp(message, layout);
  Profile profile = MessageReader({upgraded.message}, OtlpLayout::k1_10, rules).Read();
  profile.losses.insert(profile.losses.end(), upgraded.losses.begin(), upgraded.losses.end());
  return profile;
}

}  // namespace stackproof
