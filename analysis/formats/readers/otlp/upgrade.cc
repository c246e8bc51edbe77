#include "analysis/formats/readers/otlp/upgrade.h"

#include <map>

#include "analysis/support/text.h"
#include "otlp_old.pb.h"

namespace stackproof {
namespace {

namespace old = otlp_old;

// Where an old table went in the new dictionary. Its entry 0 was an ordinary one.
struct Range {
  int32_t first = 0;
  int32_t size = 0;

  int32_t operator()(int32_t index, std::string_view what) const {
    if (index < 0 || index >= size) Fail("{} {} is not in the table of {}", what, index, size);
    return first + index;
  }
};

struct Ranges {
  Range strings;
  Range locations;
  Range links;
  Range attributes;

  int32_t String(int32_t index) const { return index == 0 ? 0 : strings(index, "string"); }
};

class Upgrader {
 public:
  Upgrader() {
    tables_.add_string_table();
    tables_.add_mapping_table();
    tables_.add_function_table();
    tables_.add_location_table();
    tables_.add_link_table();
    tables_.add_attribute_table();
    tables_.add_stack_table();
  }

  UpgradedOtlp Run(const Slice& message, OtlpLayout layout) && {
    Ranges shared;
    if (layout == OtlpLayout::k1_6)
      shared = CopyTables(DecodeAt<old::ProfilesDataV6>(message, 1), message);
    if (layout == OtlpLayout::k1_7) {
      shared = CopyTables(DecodeAt<old::ProfilesDataV7>(message, 1).dictionary(), message);
    }
    for (const Slice& resource :
         FieldsOf(message, otlp::ProfilesData::kResourceProfilesFieldNumber)) {
      constexpr int kScopes = otlp::ResourceProfiles::kScopeProfilesFieldNumber;
      constexpr int kProfiles = otlp::ScopeProfiles::kProfilesFieldNumber;
      auto& new_resource = *result_.add_resource_profiles();
      new_resource = DecodeAt<otlp::ResourceProfiles>(resource, kScopes);
      for (const Slice& scope : FieldsOf(resource, kScopes)) {
        auto& new_scope = *new_resource.add_scope_profiles();
        new_scope = DecodeAt<otlp::ScopeProfiles>(scope, kProfiles);
        for (const Slice& profile : FieldsOf(scope, kProfiles)) {
          CopyAnyProfile(profile, layout, shared, new_scope);
        }
      }
    }
    UpgradedOtlp upgraded = {result_.SerializeAsString()};
    for (const auto& [what, count] : losses_)
      upgraded.losses.push_back({loss::kEstimated, std::string(what), count});
    return upgraded;
  }

 private:
  // A message without the field that holds its bulk.
  template <typename Message>
  static Message DecodeAt(const Slice& slice, int bulk) {
    Message message;
    const std::string rest = WithoutField(slice, bulk);
    AtOffset("message", slice, [&] { Decode({rest}, message); });
    return message;
  }

  void CopyAnyProfile(const Slice& profile, OtlpLayout layout, const Ranges& shared,
                      otlp::ScopeProfiles& scope) {
    constexpr int kSamples = otlp::Profile::kSamplesFieldNumber;
    if (layout != OtlpLayout::k1_5) {
      return CopyProfile(DecodeAt<old::ProfileV7>(profile, kSamples), profile, shared, {}, scope);
    }
    const auto header = DecodeAt<old::ProfileV5>(profile, kSamples);
    std::vector<int32_t> inline_attributes;
    for (const auto& pair : header.attributes()) inline_attributes.push_back(AddAttribute(pair));
    CopyProfile(header, profile, CopyTables(header, profile), inline_attributes, scope);
  }

  int32_t AddAttribute(const otlp::KeyValue& pair) {
    otlp::Attribute& attribute = *tables_.add_attribute_table();
    attribute.set_key_strindex(tables_.string_table_size());
    tables_.add_string_table(pair.key());
    *attribute.mutable_value() = pair.value();
    return tables_.attribute_table_size() - 1;
  }

  template <typename Owner>
  Ranges CopyTables(const Owner& from, const Slice& place) {
    const Range mappings = {tables_.mapping_table_size(), from.mapping_table_size()};
    const Range functions = {tables_.function_table_size(), from.function_table_size()};
    const Ranges ranges = {
        .strings = {tables_.string_table_size(), from.string_table_size()},
        .locations = {tables_.location_table_size(), from.location_table_size()},
        .links = {tables_.link_table_size(), from.link_table_size()},
        .attributes = {tables_.attribute_table_size(), from.attribute_table_size()}};
    tables_.mutable_string_table()->MergeFrom(from.string_table());
    tables_.mutable_link_table()->MergeFrom(from.link_table());
    for (const otlp::KeyValue& pair : from.attribute_table()) AddAttribute(pair);
    AtOffset("the tables of the message", place, [&] {
      for (const otlp::Mapping& mapping : from.mapping_table()) {
        otlp::Mapping& to = *tables_.add_mapping_table() = mapping;
        to.set_filename_strindex(ranges.String(mapping.filename_strindex()));
        to.clear_attribute_indices();
        for (const int32_t index : mapping.attribute_indices()) {
          if (index >= 0 && index < ranges.attributes.size)
            to.add_attribute_indices(ranges.attributes(index, "attribute"));
        }
      }
      for (const otlp::Function& function : from.function_table()) {
        otlp::Function& to = *tables_.add_function_table();
        to.set_name_strindex(ranges.String(function.name_strindex()));
        to.set_system_name_strindex(ranges.String(function.system_name_strindex()));
        to.set_filename_strindex(ranges.String(function.filename_strindex()));
      }
      for (const old::LocationV7& location : from.location_table()) {
        otlp::Location& to = *tables_.add_location_table();
        to.set_address(location.address());
        // Producers that cannot leave the field out write 0 for "none".
        if (location.has_mapping_index() && (mappings.size > 0 || location.mapping_index() != 0)) {
          to.set_mapping_index(mappings(location.mapping_index(), "mapping"));
        }
        for (const otlp::Line& line : location.line()) {
          otlp::Line& copy = *to.add_lines() = line;
          copy.set_function_index(functions(line.function_index(), "function"));
        }
      }
    });
    return ranges;
  }

  // One new profile for each sample type.
  template <typename Header>
  void CopyProfile(const Header& header, const Slice& slice, const Ranges& ranges,
                   const std::vector<int32_t>& inline_attributes, otlp::ScopeProfiles& scope) {
    const auto copy_type = [&](const otlp::ValueType& from, otlp::ValueType& to) {
      to.set_type_strindex(ranges.String(from.type_strindex()));
      to.set_unit_strindex(ranges.String(from.unit_strindex()));
    };
    std::vector<otlp::Profile*> profiles;
    AtOffset("profile", slice, [&] {
      otlp::Profile common;
      common.set_time_unix_nano(static_cast<uint64_t>(header.time_nanos()));
      common.set_duration_nano(static_cast<uint64_t>(header.duration_nanos()));
      common.set_period(header.period());
      common.set_dropped_attributes_count(header.dropped_attributes_count());
      copy_type(header.period_type(), *common.mutable_period_type());
      for (const int32_t index : inline_attributes) common.add_attribute_indices(index);
      for (const int32_t index : header.attribute_indices()) {
        common.add_attribute_indices(ranges.attributes(index, "attribute"));
      }
      for (int i = 0; i < std::max(header.sample_type_size(), 1); ++i) {
        profiles.push_back(&(*scope.add_profiles() = common));
        if (header.sample_type().empty()) break;
        copy_type(header.sample_type(i), *profiles.back()->mutable_sample_type());
      }
    });

    std::map<std::pair<int32_t, int32_t>, int32_t> stacks;
    old::SampleV7 sample;
    for (const Slice& bytes : FieldsOf(slice, otlp::Profile::kSamplesFieldNumber)) {
      AtOffset("sample", bytes, [&] {
        Decode(bytes, sample);
        const auto [stack, is_new] =
            stacks.try_emplace({sample.locations_start_index(), sample.locations_length()},
                               tables_.stack_table_size());
        if (is_new) AddStack(sample, header.location_indices(), ranges);
        for (size_t type = 0; type < profiles.size(); ++type) {
          otlp::Sample& to = *profiles[type]->add_samples();
          to.set_stack_index(stack->second);
          if (sample.has_link_index() && (ranges.links.size > 0 || sample.link_index() != 0)) {
            to.set_link_index(ranges.links(sample.link_index(), "link"));
          }
          for (const int32_t index : sample.attribute_indices()) {
            to.add_attribute_indices(ranges.attributes(index, "attribute"));
          }
          CopyValues(sample, static_cast<int>(type), static_cast<int>(profiles.size()), to);
        }
      });
    }
  }

  void AddStack(const old::SampleV7& sample,
                const google::protobuf::RepeatedField<int32_t>& indexes, const Ranges& ranges) {
    const int32_t start = sample.locations_start_index();
    const int32_t length = sample.locations_length();
    if (start < 0 || length < 0 || length > indexes.size() - start) {
      Fail("its {} locations from {} on are not in the list of {}", length, start, indexes.size());
    }
    otlp::Stack& stack = *tables_.add_stack_table();
    for (int32_t i = start; i < start + length; ++i) {
      stack.add_location_indices(ranges.locations(indexes[i], "location"));
    }
  }

  // A sample had one value for each type, and any number of timestamps.
  void CopyValues(const old::SampleV7& from, int type, int types, otlp::Sample& to) {
    const int times = from.timestamps_unix_nano_size();
    *to.mutable_timestamps_unix_nano() = from.timestamps_unix_nano();
    if (times > 0 && (from.value().empty() || (types == 1 && from.value_size() == times))) {
      *to.mutable_values() = from.value();
      return;
    }
    if (from.value_size() != types) {
      Fail("it has {} for {}", Plural(from.value_size(), "value"), Plural(types, "sample type"));
    }
    const int64_t value = from.value(type);
    if (times <= 1) return to.add_values(value);
    if (value == 1 && types == 1) {
      // The eBPF profiler wrote this, and meant each timestamp as an event.
      ++losses_["samples have the value 1 and several timestamps; each timestamp counts as 1"];
      return;
    }
    if (value != times && value != 0) {
      ++losses_["values are spread evenly over the timestamps of their sample"];
    }
    int64_t left = value;
    for (int i = times; i > 0; --i) {
      to.add_values(left / i);
      left -= left / i;
    }
  }

  otlp::ProfilesData result_;
  otlp::Dictionary& tables_ = *result_.mutable_dictionary();
  std::map<std::string_view, uint64_t> losses_;
};

}  // namespace

UpgradedOtlp UpgradeOtlp(const Slice& message, OtlpLayout layout) {
  return Upgrader().Run(message, layout);
}

}  // namespace stackproof
