// The rules of OTLP profiles: a MUST is an error and a SHOULD is a warning. The reader has refused
// samples that cannot be read, and the indexes that it follows.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/formats/validation/otlp/messages.h"
#include "analysis/formats/validation/validator.h"
#include "analysis/support/encoding.h"

namespace stackproof {
namespace {

using google::protobuf::RepeatedField;
using google::protobuf::RepeatedPtrField;

bool IsAllZeros(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

std::string Bytes(const std::string& text) { return text; }
std::string Bytes(const google::protobuf::Message& entry) { return entry.SerializeAsString(); }

bool IsZeroValue(const std::string& text) { return text.empty(); }
bool IsZeroValue(const google::protobuf::Message& entry) { return entry.ByteSizeLong() == 0; }
bool IsZeroValue(const otlp::Link& link) { return IsAllZeros(link.trace_id() + link.span_id()); }
bool IsZeroValue(const otlp::Attribute& attribute) {
  return attribute.key_strindex() == 0 && attribute.unit_strindex() == 0 &&
         IsZeroValue(attribute.value());
}

// A table of the dictionary, which remembers the entries that are referred to.
template <typename Entry>
class Table {
 public:
  Table(std::string_view name, const RepeatedPtrField<Entry>& entries, Findings& findings)
      : name_(name), entries_(entries), findings_(findings), is_used_(entries.size()) {}

  const Entry& Use(int32_t index, std::string_view place) {
    static const Entry kNone;
    if (index >= 0 && index < entries_.size()) {
      is_used_[static_cast<size_t>(index)] = true;
      return entries_[index];
    }
    if (index != 0) {
      findings_.Error("dangling_index", fmt::format("an index is not in {}", name_),
                      fmt::format("{} has {}", place, index));
    }
    return kNone;
  }

  // Visits every entry but the zero value.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    for (int i = 1; i < entries_.size(); ++i) visit(entries_[i], Place(i));
  }

  // After all uses.
  void CheckEntries() const {
    if (entries_.empty() || !IsZeroValue(entries_[0])) {
      findings_.Error("no_zero_entry",
                      "a table of the dictionary does not have its zero value at index 0", name_);
    }
    if (!findings_.wants_warnings()) return;
    std::set<std::string> seen;
    for (int i = 0; i < entries_.size(); ++i) {
      if (!seen.insert(Bytes(entries_[i])).second) {
        findings_.Warning("repeated_entry", "an entry of the dictionary repeats another", Place(i));
      }
      if (i > 0 && !is_used_[static_cast<size_t>(i)]) {
        findings_.Warning("unused_entry", "an entry of the dictionary is not used", Place(i));
      }
    }
  }

 private:
  std::string Place(int index) const { return fmt::format("{}[{}]", name_, index); }

  std::string_view name_;
  const RepeatedPtrField<Entry>& entries_;
  Findings& findings_;
  std::vector<bool> is_used_;
};

class MessageChecker {
 public:
  MessageChecker(const OtlpMessage& message, Findings& findings)
      : message_(message), findings_(findings) {}

  void Check() {
    const auto& resources = message_.data.resource_profiles();
    for (int r = 0; r < resources.size(); ++r) {
      const std::string place = fmt::format("resource {}", r);
      CheckPairs(resources[r].resource().attributes(), place);
      for (const otlp::ScopeProfiles& scope : resources[r].scope_profiles()) {
        CheckPairs(scope.scope().attributes(), "a scope of " + place);
        for (const otlp::Profile& profile : scope.profiles()) CheckProfile(profile);
      }
    }
    if (profiles_ == 0) findings_.Warning("no_profile", "the message has no profile");
    CheckDictionary();
  }

 private:
  void CheckUnique(std::set<std::string_view>& keys, std::string_view key, std::string_view place) {
    if (!keys.insert(key).second) {
      findings_.Error("repeated_attribute", "a list of attributes has a key twice",
                      fmt::format("{}, \"{}\"", place, key));
    }
  }

  void CheckValue(const otlp::AnyValue& value, std::string_view place) {
    strings_.Use(value.string_value_strindex(), place);
    for (const otlp::AnyValue& element : value.array_value().values()) CheckValue(element, place);
    CheckPairs(value.kvlist_value().values(), place);
  }

  void CheckPairs(const RepeatedPtrField<otlp::KeyValue>& pairs, std::string_view place) {
    std::set<std::string_view> keys;
    for (const otlp::KeyValue& pair : pairs) {
      if (!pair.key().empty() && pair.key_strindex() != 0) {
        findings_.Error("attribute_key", "an attribute has both key and key_strindex", place);
      }
      const std::string& indexed = strings_.Use(pair.key_strindex(), place);
      CheckUnique(keys, pair.key().empty() ? indexed : pair.key(), place);
      CheckValue(pair.value(), place);
    }
  }

  void CheckAttributes(const RepeatedField<int32_t>& indexes, std::string_view place) {
    std::set<std::string_view> keys;
    for (const int32_t index : indexes) {
      const int32_t key = attributes_.Use(index, place).key_strindex();
      if (key != 0) CheckUnique(keys, strings_.Use(key, place), place);
    }
  }

  void CheckProfile(const otlp::Profile& profile) {
    const std::string place = fmt::format("profile {}", profiles_++);
    for (const otlp::ValueType* type : {&profile.sample_type(), &profile.period_type()}) {
      strings_.Use(type->type_strindex(), place);
      strings_.Use(type->unit_strindex(), place);
    }
    CheckAttributes(profile.attribute_indices(), place);
    const std::string& id = profile.profile_id();
    if (!id.empty() && (id.size() != 16 || IsAllZeros(id))) {
      findings_.Error("profile_id", "a profile_id is not 16 bytes, or is all zeros", place);
    }
    if (profile.original_payload().empty() != profile.original_payload_format().empty()) {
      findings_.Error("original_payload",
                      "original_payload and original_payload_format are not set together", place);
    }
    identities_.clear();
    for (int i = 0; i < profile.samples_size(); ++i) {
      const std::string sample_place = fmt::format("{}, sample {}", place, i);
      CheckSample(profile, profile.samples(i), sample_place);
      if (!message_.is_rebuilt && findings_.wants_warnings())
        CheckShape(profile, profile.samples(i), sample_place);
    }
  }

  void CheckSample(const otlp::Profile& profile, const otlp::Sample& sample,
                   std::string_view place) {
    stacks_.Use(sample.stack_index(), place);
    links_.Use(sample.link_index(), place);
    CheckAttributes(sample.attribute_indices(), place);
    const uint64_t start = profile.time_unix_nano();
    const uint64_t duration = profile.duration_nano();
    for (const uint64_t time : sample.timestamps_unix_nano()) {
      if (start == 0 || (time >= start && (duration == 0 || time - start < duration))) continue;
      findings_.Warning(
          "timestamp_outside", "a timestamp is outside the profile's [time, time + duration)",
          time < start ? fmt::format("{}, {} ns before it", place, start - time)
                       : fmt::format("{}, {} ns past its end", place, time - start - duration));
    }
  }

  void CheckShape(const otlp::Profile& profile, const otlp::Sample& sample,
                  std::string_view place) {
    const auto shape = [](const otlp::Sample& of) {
      return std::pair(of.values().empty(), of.timestamps_unix_nano().empty());
    };
    if (shape(sample) != shape(profile.samples(0))) {
      findings_.Warning("mixed_samples",
                        "samples differ in whether they have values and timestamps", place);
    }
    if (sample.timestamps_unix_nano().empty() && sample.values_size() > 1) {
      findings_.Warning("several_values", "a sample without timestamps has more than one value",
                        place);
    }
    std::vector<int32_t> identity(sample.attribute_indices().begin(),
                                  sample.attribute_indices().end());
    std::ranges::sort(identity);
    identity.push_back(sample.stack_index());
    identity.push_back(sample.link_index());
    if (!identities_.insert(std::move(identity)).second) {
      findings_.Warning("unmerged_samples",
                        "samples with the same stack, attributes and link are not merged", place);
    }
  }

  void CheckLocation(const otlp::Location& location, std::string_view place) {
    if (IsOutside(location.address(), mappings_.Use(location.mapping_index(), place))) {
      findings_.Warning("address_outside_mapping", "an address is outside its mapping", place);
    }
    CheckAttributes(location.attribute_indices(), place);
    for (const otlp::Line& line : location.lines()) {
      functions_.Use(line.function_index(), place);
      if (line.line() < 0 || line.column() < 0)
        findings_.Error("negative_line", kNegativeLine, place);
    }
  }

  void CheckFunction(const otlp::Function& function, std::string_view place) {
    bool is_named = false;
    for (const int32_t index : {function.name_strindex(), function.system_name_strindex(),
                                function.filename_strindex()}) {
      is_named |= !strings_.Use(index, place).empty();
    }
    // Before v1.8 an empty function was how producers filled a slot.
    if (!is_named && !message_.is_rebuilt) {
      findings_.Error("empty_function", "a function has no name, system name or file name", place);
    }
    if (function.start_line() < 0) findings_.Error("negative_line", kNegativeLine, place);
  }

  void CheckDictionary() {
    stacks_.ForEach([&](const otlp::Stack& stack, std::string_view place) {
      for (const int32_t index : stack.location_indices()) locations_.Use(index, place);
    });
    locations_.ForEach(
        [&](const auto& location, const auto& place) { CheckLocation(location, place); });
    functions_.ForEach(
        [&](const auto& function, const auto& place) { CheckFunction(function, place); });
    mappings_.ForEach([&](const otlp::Mapping& mapping, std::string_view place) {
      strings_.Use(mapping.filename_strindex(), place);
      CheckAttributes(mapping.attribute_indices(), place);
      if (mapping.memory_start() > mapping.memory_limit()) {
        findings_.Warning("reversed_mapping", "a mapping ends before it starts", place);
      }
    });
    links_.ForEach([&](const otlp::Link& link, std::string_view place) {
      if (!IsZeroValue(link) && (link.trace_id().size() != 16 || link.span_id().size() != 8)) {
        findings_.Error("link_ids", "a link's ids are not 16 and 8 bytes", place);
      }
    });
    attributes_.ForEach([&](const otlp::Attribute& attribute, std::string_view place) {
      strings_.Use(attribute.key_strindex(), place);
      strings_.Use(attribute.unit_strindex(), place);
      CheckValue(attribute.value(), place);
    });
    strings_.ForEach([&](const std::string& text, std::string_view place) {
      if (ToValidUtf8(text) != text) findings_.Error("not_utf8", "a string is not UTF-8", place);
    });
    if (message_.is_rebuilt) return;
    mappings_.CheckEntries();
    locations_.CheckEntries();
    functions_.CheckEntries();
    links_.CheckEntries();
    strings_.CheckEntries();
    attributes_.CheckEntries();
    stacks_.CheckEntries();
  }

  static constexpr std::string_view kNegativeLine = "a line or column is negative";

  const OtlpMessage& message_;
  Findings& findings_;
  const otlp::Dictionary& tables_ = message_.data.dictionary();
  Table<otlp::Mapping> mappings_{"mapping_table", tables_.mapping_table(), findings_};
  Table<otlp::Location> locations_{"location_table", tables_.location_table(), findings_};
  Table<otlp::Function> functions_{"function_table", tables_.function_table(), findings_};
  Table<otlp::Link> links_{"link_table", tables_.link_table(), findings_};
  Table<std::string> strings_{"string_table", tables_.string_table(), findings_};
  Table<otlp::Attribute> attributes_{"attribute_table", tables_.attribute_table(), findings_};
  Table<otlp::Stack> stacks_{"stack_table", tables_.stack_table(), findings_};
  size_t profiles_ = 0;
  std::set<std::vector<int32_t>> identities_;  // Of the current profile's samples.
};

// The layout that a name such as "otlp-1.9" asks for.
std::optional<OtlpLayout> LayoutNamed(std::string_view format) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"otlp-1.5", "otlp-1.6", "otlp-1.7", "otlp-1.8", "otlp-1.9", "otlp-1.10"});
  const auto* found = std::ranges::find(kNames, format);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<OtlpLayout>(found - kNames.begin());
}

void CheckOtlp(const Content& content, std::string_view format, Findings& findings) {
  const std::vector<OtlpMessage> messages = DecodeOtlpMessages(content, LayoutNamed(format));
  for (size_t i = 0; i < messages.size(); ++i) {
    findings.SetRecord(RecordName(i, messages.size()));
    MessageChecker(messages[i], findings).Check();
  }
}

}  // namespace

extern const Validator kOtlpValidator = {
    .serves = [](std::string_view format) { return format.starts_with("otlp"); },
    .check = CheckOtlp,
    .bounds_timestamps = true,
};

}  // namespace stackproof
