#include "analysis/formats/readers/common/json.h"

#include <cmath>

#include "analysis/formats/readers/common/parsed_json.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

namespace dom = simdjson::dom;

// A larger object is indexed, so that looking up each of its keys stays linear.
constexpr size_t kMostMembersToScan = 64;
// Where simdjson stops counting a list's items.
constexpr size_t kMostCounted = 0xFFFFFF;

std::string_view TypeName(dom::element value) {
  if (value.is_null()) return "null";
  if (value.is_array()) return "array";
  if (value.is_object()) return "object";
  if (value.is_string()) return "string";
  return value.is_bool() ? "boolean" : "number";
}

}  // namespace

JsonDocument::JsonDocument(std::string_view json, size_t first_line)
    : tree_(ParsedJson::OfDocument(json, first_line)) {}

JsonValue JsonDocument::root() const { return tree_->ValueOf(tree_->root); }

JsonValue::operator bool() const { return !is_missing_ && !ParsedJson::ElementOf(node_).is_null(); }
bool JsonValue::is_list() const { return !is_missing_ && ParsedJson::ElementOf(node_).is_array(); }
bool JsonValue::is_object() const {
  return !is_missing_ && ParsedJson::ElementOf(node_).is_object();
}
bool JsonValue::is_text() const { return !is_missing_ && ParsedJson::ElementOf(node_).is_string(); }
bool JsonValue::is_number() const {
  return !is_missing_ && ParsedJson::ElementOf(node_).is_number();
}
bool JsonValue::is_true() const {
  return !is_missing_ && ParsedJson::ElementOf(node_).is_bool() &&
         bool(ParsedJson::ElementOf(node_));
}

JsonValue JsonValue::Missing(std::string_view key) const {
  JsonValue missing = *this;
  if (!is_missing_) missing.missing_key_ = key;
  missing.is_missing_ = true;
  return missing;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!*this) return Missing(key);
  Require(is_object(), "an object");
  const dom::object object = ParsedJson::ElementOf(node_);
  if (object.size() > kMostMembersToScan) {
    const ParsedJson::Members& members = tree_->MembersOf(node_);
    const auto found = members.find(key);
    return found == members.end() ? Missing(key) : tree_->ValueOf(found->second);
  }
  const auto end = object.end();
  auto last = end;
  for (auto member = object.begin(); member != end; ++member) {
    if (member.key_equals(key)) last = member;
  }
  return last == end ? Missing(key) : tree_->ValueOf(last.value());
}

JsonValue JsonValue::At(size_t position) const {
  if (!*this || position >= size()) return Missing("");
  const JsonValue list = tree_->Whole(node_);
  return list.tree_->ValueOf(list.tree_->ItemAt(list.node_, position));
}

size_t JsonValue::size() const {
  Require(is_list(), "a list");
  if (const auto* left_out = tree_->LeftOut(node_)) return left_out->size;
  const dom::array items = ParsedJson::ElementOf(node_);
  return items.size() < kMostCounted ? items.size() : tree_->CountOf(node_);
}

void JsonValue::ForEach(const std::function<void(const JsonValue&)>& visit) const {
  Require(is_list(), "a list");
  const auto* left_out = tree_->LeftOut(node_);
  if (left_out == nullptr) {
    for (const dom::element item : dom::array(ParsedJson::ElementOf(node_)))
      visit(tree_->ValueOf(item));
    return;
  }
  dom::parser parser;
  ParsedJson part;
  for (size_t first = 0; const std::string_view run : left_out->source.runs) {
    part.ParseItems(run, *this, first, parser);
    part.ValueOf(part.root).ForEach(visit);
    first += dom::array(part.root).size();
  }
}

std::vector<JsonValue> JsonValue::Items() const {
  std::vector<JsonValue> items;
  items.reserve(size());
  tree_->Whole(node_).ForEach([&](const JsonValue& item) { items.push_back(item); });
  return items;
}

std::vector<JsonValue> JsonValue::ItemsOrNone() const {
  return *this ? Items() : std::vector<JsonValue>();
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::Members() const {
  Require(is_object(), "an object");
  std::vector<std::pair<std::string_view, JsonValue>> members;
  for (const auto& [key, value] : tree_->MembersOf(node_))
    members.emplace_back(key, tree_->ValueOf(value));
  return members;
}

std::string_view JsonValue::Text() const {
  Require(is_text(), "a string");
  return ParsedJson::ElementOf(node_);
}

Exact JsonValue::Number() const {
  Require(is_number(), "a number");
  const dom::element number = ParsedJson::ElementOf(node_);
  if (number.is_int64()) return int64_t(number);
  return number.is_uint64() ? Exact(uint64_t(number)) : Exact(double(number));
}

int64_t JsonValue::Integer() const {
  if (!is_missing_ && ParsedJson::ElementOf(node_).is_int64()) return ParsedJson::ElementOf(node_);
  if (is_text()) {
    if (const auto number = ParseInteger<int64_t>(Text())) return *number;
  }
  Require(is_number() && IsWhole(Number()), "a 64-bit integer");
  return Scaled(1);
}

int64_t JsonValue::Count() const {
  const int64_t count = Integer();
  if (count < 0) Reject("it cannot be negative");
  return count;
}

int64_t JsonValue::Scaled(int64_t factor) const {
  // The fraction apart, as the product of a date has too few digits left for it.
  const Exact number = Number();
  const Real fraction = number - std::trunc(number);
  const auto times = static_cast<Real>(factor);
  const auto scaled =
      number.Minus(fraction).Times(times).Plus(std::round(fraction * times)).Rounded();
  if (!scaled) Reject("it does not fit in 64 bits");
  return *scaled;
}

size_t JsonValue::Position(size_t size, std::string_view what) const {
  const int64_t position = Integer();
  if (position < 0 || static_cast<size_t>(position) >= size) {
    Reject(fmt::format("{} {} is not in the table of {}", what, position, size));
  }
  return static_cast<size_t>(position);
}

std::string JsonValue::Id() const {
  if (!*this || is_text()) return std::string(TextOr(""));
  if (ParsedJson::ElementOf(node_).is_uint64())
    return std::to_string(uint64_t(ParsedJson::ElementOf(node_)));
  return std::to_string(Integer());
}

void JsonValue::Require(bool holds, std::string_view expected) const {
  if (holds) return;
  if (!is_missing_)
    Reject(fmt::format("expected {}, found {}", expected, TypeName(ParsedJson::ElementOf(node_))));
  Reject(missing_key_.empty() ? "the list is too short"
                              : fmt::format("\"{}\" is missing", missing_key_));
}

void JsonValue::Within(const std::function<void()>& body) const {
  try {
    body();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with('$')) throw;
    Reject(error.what());
  }
}

std::string JsonValue::Path() const { return tree_->PathOf(node_); }

void JsonValue::Reject(std::string_view why) const { Fail("{}: {}", Path(), why); }

int64_t LineOf(const JsonValue& value) {
  const Real line = value.is_number() ? Real{value.Number()} : 0;
  return line >= 1 && line < 0x1p32 ? static_cast<int64_t>(line) : 0;
}

}  // namespace stackproof
