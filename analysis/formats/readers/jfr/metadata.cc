#include "analysis/formats/readers/jfr/metadata.h"

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Real trees end at root, metadata, class, field, annotation.
constexpr int kMaxElementDepth = 16;

struct Element {
  std::string_view name;
  std::map<std::string_view, std::string_view> attributes;
  std::vector<Element> children;

  std::string_view operator[](std::string_view key) const {
    const auto found = attributes.find(key);
    return found == attributes.end() ? std::string_view() : found->second;
  }

  uint64_t Id(std::string_view key) const {
    const auto id = ParseInteger<int64_t>((*this)[key]);
    if (!id) Fail("the {} \"{}\" has no valid {}", name, Printable((*this)["name"]), key);
    return static_cast<uint64_t>(*id);
  }
};

Element ReadElement(JfrInput& input, const std::vector<std::string>& strings, int depth) {
  if (depth > kMaxElementDepth)
    Fail("the element at offset {} is nested too deeply", input.offset());
  const auto next_string = [&]() -> std::string_view {
    const uint64_t index = input.Varint();
    if (index >= strings.size()) Fail("string {} is not in the table of {}", index, strings.size());
    return strings[index];
  };
  Element element = {.name = next_string()};
  for (size_t left = input.Count(); left > 0; --left) {
    const std::string_view key = next_string();
    element.attributes[key] = next_string();
  }
  for (size_t left = input.Count(); left > 0; --left) {
    element.children.push_back(ReadElement(input, strings, depth + 1));
  }
  return element;
}

// JDK 9 and 10 have the same events under another prefix.
std::string TodaysName(std::string_view name) {
  constexpr std::string_view kOld = "com.oracle.";
  return std::string(name.starts_with("com.oracle.jdk.") ? name.substr(kOld.size()) : name);
}

JfrClass::Encoding EncodingOf(std::string_view name) {
  using enum JfrClass::Encoding;
  if (name == "long" || name == "int" || name == "short" || name == "char") return kVarint;
  if (name == "boolean" || name == "byte") return kByte;
  if (name == "float") return kFloat;
  if (name == "double") return kDouble;
  return name == "java.lang.String" ? kString : kFields;
}

}  // namespace

JfrClasses ReadJfrMetadata(JfrInput& input) {
  for (int i = 0; i < 3; ++i) input.Varint();  // Start, duration and id.
  std::vector<std::string> strings;
  for (size_t left = input.Count(); left > 0; --left) strings.push_back(input.ReadString().text);
  const Element root = ReadElement(input, strings, 0);

  JfrClasses classes;
  std::vector<const Element*> declared;
  for (const Element& section : root.children) {
    for (const Element& element : section.children) {
      if (section.name != "metadata" || element.name != "class") continue;
      const JfrClass type = {element.Id("id"), TodaysName(element["name"]),
                             EncodingOf(element["name"])};
      if (classes.try_emplace(type.id, type).second) declared.push_back(&element);
    }
  }
  if (classes.empty()) Fail("it declares no types");
  for (const Element* element : declared) {
    for (const Element& field : element->children) {
      if (field.name != "field") continue;
      const auto type = classes.find(field.Id("class"));
      if (type == classes.end()) Fail("a field has the undeclared type {}", field.Id("class"));
      classes[element->Id("id")].fields.push_back({.name = std::string(field["name"]),
                                                   .type = &type->second,
                                                   .is_pooled = field["constantPool"] == "true",
                                                   .is_array = field["dimension"] == "1"});
    }
  }
  return classes;
}

}  // namespace stackproof
