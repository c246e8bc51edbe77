#include "analysis/formats/readers/otlp/dictionary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <type_traits>

#include "analysis/profile/labels.h"
#include "analysis/support/encoding.h"

namespace stackproof {
namespace {

using Tables = otlp::Dictionary;

// Index 0 means "none", even if the producer left the placeholder out of an unused table.
template <typename Entry>
const Entry& At(const std::vector<Entry>& table, int32_t index, std::string_view what) {
  static const Entry kNone{};
  if (index == 0 && table.empty()) return kNone;
  if (index < 0 || static_cast<size_t>(index) >= table.size()) {
    Fail("{} {} is not in the table of {}", what, index, table.size());
  }
  return table[static_cast<size_t>(index)];
}

template <typename Message, typename Convert>
auto ReadTable(std::string_view what, const std::vector<Slice>& slices, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, const Message&>> table;
  table.reserve(slices.size());
  Message message;
  for (const Slice& slice : slices) {
    AtOffset(what, slice, [&] {
      Decode(slice, message);
      table.push_back(convert(message));
    });
  }
  return table;
}

}  // namespace

OtlpDictionary::OtlpDictionary(const std::vector<Slice>& parts, ProfileBuilder& builder)
    : builder_(builder) {
  std::map<int, std::vector<Slice>> tables;
  for (const Slice& part : parts) {
    FieldReader reader(part);
    while (const auto field = reader.Next()) {
      if (field->number <= Tables::kStackTableFieldNumber) {
        tables[field->number].push_back(field->Bytes());
      }
    }
  }
  for (const Slice& text : tables[Tables::kStringTableFieldNumber]) {
    strings_.push_back(builder_.String(text.bytes));
  }
  builder_.MarkInlining();
  attributes_ = ReadTable<otlp::Attribute>("attribute", tables[Tables::kAttributeTableFieldNumber],
                                           [&](const otlp::Attribute& attribute) {
                                             std::vector<Label> labels;
                                             AppendValue(String(attribute.key_strindex()),
                                                         attribute.value(), labels);
                                             return labels;
                                           });
  modules_ =
      ReadTable<otlp::Mapping>("mapping", tables[Tables::kMappingTableFieldNumber],
                               [&](const otlp::Mapping& mapping) { return ReadMapping(mapping); });
  functions_ = ReadTable<otlp::Function>(
      "function", tables[Tables::kFunctionTableFieldNumber], [&](const otlp::Function& function) {
        const int32_t name = function.name_strindex() != 0 ? function.name_strindex()
                                                           : function.system_name_strindex();
        const int32_t system_name = function.system_name_strindex();
        const bool is_known = system_name > 0 && system_name < std::ssize(strings_);
        return builder_.AddFunction({String(name), is_known ? String(system_name) : StringId{},
                                     String(function.filename_strindex())});
      });
  locations_ = ReadTable<otlp::Location>(
      "location", tables[Tables::kLocationTableFieldNumber],
      [&](const otlp::Location& location) { return ReadLocation(location); });
  stacks_ = ReadTable<otlp::Stack>("stack", tables[Tables::kStackTableFieldNumber],
                                   [&](const otlp::Stack& stack) { return ReadStack(stack); });
  links_ = ReadTable<otlp::Link>("link", tables[Tables::kLinkTableFieldNumber],
                                 [&](const otlp::Link& link) { return ReadLink(link); });
}

StringId OtlpDictionary::String(int32_t index) const { return At(strings_, index, "string"); }

const std::string& OtlpDictionary::Text(int32_t index) const {
  return builder_.tables().Text(String(index));
}

const OtlpDictionary::Stack& OtlpDictionary::StackAt(int32_t index) const {
  return At(stacks_, index, "stack");
}

void OtlpDictionary::AppendAttribute(int32_t index, std::vector<Label>& labels) const {
  for (const Label& label : At(attributes_, index, "attribute")) labels.push_back(label);
}

void OtlpDictionary::AppendKeyValue(const otlp::KeyValue& pair, std::vector<Label>& labels) const {
  AppendValue(KeyOf(pair), pair.value(), labels);
}

void OtlpDictionary::AppendLink(int32_t index, std::vector<Label>& labels) const {
  for (const Label& label : At(links_, index, "link")) labels.push_back(label);
}

StringId OtlpDictionary::KeyOf(const otlp::KeyValue& pair) const {
  return pair.key().empty() ? String(pair.key_strindex()) : builder_.String(pair.key());
}

void OtlpDictionary::AppendValue(StringId key, const otlp::AnyValue& value,
                                 std::vector<Label>& labels) const {
  const auto append = [&](std::string_view text, LabelForm form = LabelForm::kText) {
    labels.push_back(builder_.MakeLabel(key, builder_.String(text), form));
  };
  switch (value.value_case()) {
    case otlp::AnyValue::kStringValue:
      return append(value.string_value());
    case otlp::AnyValue::kStringValueStrindex:
      return append(Text(value.string_value_strindex()));
    case otlp::AnyValue::kBoolValue:
      return append(value.bool_value() ? "true" : "false");
    case otlp::AnyValue::kIntValue:
      return append(std::to_string(value.int_value()), LabelForm::kNumber);
    case otlp::AnyValue::kDoubleValue:
      return append(fmt::format("{}", value.double_value()));
    case otlp::AnyValue::kBytesValue:
      return append(ToHex(value.bytes_value()), LabelForm::kHex);
    case otlp::AnyValue::kArrayValue:
      for (const auto& element : value.array_value().values()) AppendValue(key, element, labels);
      return;
    case otlp::AnyValue::kKvlistValue:
      for (const otlp::KeyValue& pair : value.kvlist_value().values()) {
        const StringId inner = KeyOf(pair);
        const std::string path = builder_.tables().Text(key) + "." + builder_.tables().Text(inner);
        AppendValue(builder_.String(path), pair.value(), labels);
      }
      return;
    case otlp::AnyValue::VALUE_NOT_SET:
      return;
  }
}

std::vector<Label> OtlpDictionary::ReadLink(const otlp::Link& link) const {
  std::vector<Label> labels;
  const auto append = [&](std::string_view key, const std::string& id) {
    if (id.find_first_not_of('\0') == std::string::npos) return;  // Zeros mean "no id".
    const StringId key_id = builder_.String(key);
    labels.push_back(builder_.MakeLabel(key_id, builder_.String(ToHex(id)), LabelForm::kHex));
  };
  append(kTraceIdKey, link.trace_id());
  append(kSpanIdKey, link.span_id());
  return labels;
}

ModuleId OtlpDictionary::ReadMapping(const otlp::Mapping& mapping) const {
  Module module = {String(mapping.filename_strindex()),
                   {},
                   mapping.memory_start(),
                   mapping.memory_limit(),
                   mapping.file_offset()};
  for (const int32_t index : mapping.attribute_indices()) {
    if (index < 0 || index >= std::ssize(attributes_)) continue;  // `validate` reports it.
    for (const Label& label : attributes_[static_cast<size_t>(index)]) {
      // There are several kinds. GNU's is the one in the ELF file.
      const std::string& key = builder_.tables().Text(label.key);
      if (!key.starts_with("process.executable.build_id")) continue;
      if (module.build_id == StringId{} || key.ends_with(".gnu")) module.build_id = label.value;
    }
  }
  return builder_.AddModule(module);
}

OtlpDictionary::Location OtlpDictionary::ReadLocation(const otlp::Location& location) const {
  Location result = {.is_bare = location.lines().empty()};
  const ModuleId module = At(modules_, location.mapping_index(), "mapping");
  for (const otlp::Line& line : location.lines()) {
    if (functions_.empty()) Fail("it has a line, but there are no functions");
    result.frames.push_back(
        builder_.AddFrame({.function = At(functions_, line.function_index(), "function"),
                           .module = module,
                           .address = location.address(),
                           .line = ValidLine(line.line()),
                           .is_inlined = std::ssize(result.frames) + 1 < location.lines_size()}));
  }
  if (result.is_bare) {
    const std::string binary =
        builder_.tables().Text(builder_.tables().modules[Index(module)].file);
    result.frames.push_back(
        builder_.Locate({.name = binary.substr(binary.rfind('/') + 1),
                         .module = module,
                         .address = location.address(),
                         .naming = binary.empty() ? Naming::kNone : Naming::kStandIn}));
  }
  return result;
}

OtlpDictionary::Stack OtlpDictionary::ReadStack(const otlp::Stack& stack) const {
  Stack result;
  std::vector<FrameId> frames;
  for (const int32_t index : stack.location_indices()) {
    const Location& location = At(locations_, index, "location");
    frames.insert(frames.end(), location.frames.begin(), location.frames.end());
    CheckStackDepth(frames.size());
    if (location.is_bare) ++result.bare_frames;
  }
  std::ranges::reverse(frames);
  result.id = builder_.Stack(frames);
  return result;
}

}  // namespace stackproof
