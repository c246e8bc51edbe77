#include "analysis/formats/readers/common/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/support/error.h"
#include "analysis/support/json_events.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Json = nlohmann::json;

// nlohmann's own parser has no limit on depth, and its errors are not ours.
class TreeBuilder final : public JsonHandler {
 public:
  explicit TreeBuilder(Json& root) : slot_(&root) {}

  void OnScalar(JsonScalar value) override {
    std::visit([&](auto& scalar) { NextSlot() = std::move(scalar); }, value);
  }
  void OnKey(std::string& key) override {
    slot_ = &(*open_.back())[key];
    // The last of two scalars wins, as in JavaScript. A list may be samples, which would be lost.
    if (slot_->is_array() && !slot_->empty()) Fail("the list \"{}\" is given twice", key);
  }
  void OnOpen(bool is_array) override {
    open_.push_back(&(NextSlot() = is_array ? Json::array() : Json::object()));
  }
  void OnClose() override { open_.pop_back(); }

 private:
  Json& NextSlot() {
    return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back() : *slot_;
  }

  Json* slot_;
  std::vector<Json*> open_;
};

// Paths are found only once something is wrong. The parser's limit bounds the recursion.
bool FindPath(const Json& from, const Json* target, std::vector<std::string>& steps_upward) {
  if (&from == target) return true;
  if (!from.is_structured()) return false;
  for (auto child = from.begin(); child != from.end(); ++child) {
    if (!FindPath(*child, target, steps_upward)) continue;
    steps_upward.push_back(from.is_array() ? "[" + std::to_string(child - from.begin()) + "]"
                                           : "." + child.key());
    return true;
  }
  return false;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view json, size_t first_line)
    : root_(std::make_shared<Json>()) {
  TreeBuilder(*root_).Parse(json, first_line);
}

JsonValue::operator bool() const { return !is_missing_ && !node_->is_null(); }
bool JsonValue::is_list() const { return !is_missing_ && node_->is_array(); }
bool JsonValue::is_object() const { return !is_missing_ && node_->is_object(); }
bool JsonValue::is_text() const { return !is_missing_ && node_->is_string(); }
bool JsonValue::is_number() const { return !is_missing_ && node_->is_number(); }
bool JsonValue::is_true() const { return !is_missing_ && *node_ == true; }

JsonValue JsonValue::Missing(std::string_view key) const {
  JsonValue missing = *this;
  if (!is_missing_) missing.missing_key_ = key;
  missing.is_missing_ = true;
  return missing;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!*this) return Missing(key);
  Require(is_object(), "an object");
  const auto found = node_->find(key);
  return found == node_->end() ? Missing(key) : JsonValue(root_, &*found);
}

JsonValue JsonValue::At(size_t position) const {
  return *this && position < size() ? JsonValue(root_, &(*node_)[position]) : Missing("");
}

size_t JsonValue::size() const {
  Require(is_list(), "a list");
  return node_->size();
}

std::vector<JsonValue> JsonValue::Items() const {
  std::vector<JsonValue> items;
  items.reserve(size());
  for (const Json& item : *node_) items.push_back({root_, &item});
  return items;
}

std::vector<JsonValue> JsonValue::ItemsOrNone() const {
  return *this ? Items() : std::vector<JsonValue>();
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::Members() const {
  Require(is_object(), "an object");
  std::vector<std::pair<std::string_view, JsonValue>> members;
  for (const auto& [key, value] : node_->get_ref<const Json::object_t&>()) {
    members.emplace_back(key, JsonValue(root_, &value));
  }
  return members;
}

std::string_view JsonValue::Text() const {
  Require(is_text(), "a string");
  return node_->get_ref<const std::string&>();
}

Real JsonValue::Number() const {
  Require(is_number(), "a number");
  return node_->get<Real>();
}

int64_t JsonValue::Integer() const {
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
  const Real scaled = std::round(Number() * factor);
  if (std::abs(scaled) >= 0x1p63L) Reject("it does not fit in 64 bits");
  return static_cast<int64_t>(scaled);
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
  if (node_->is_number_unsigned()) return std::to_string(node_->get<uint64_t>());
  return std::to_string(Integer());
}

void JsonValue::Require(bool holds, std::string_view expected) const {
  if (holds) return;
  if (!is_missing_) Reject(fmt::format("expected {}, found {}", expected, node_->type_name()));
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

void JsonValue::Reject(std::string_view why) const {
  std::vector<std::string> steps;
  FindPath(*root_, node_, steps);
  std::reverse(steps.begin(), steps.end());
  Fail("${}: {}", Join(steps, ""), why);
}

int64_t LineOf(const JsonValue& value) {
  const Real line = value.is_number() ? value.Number() : 0;
  return line >= 1 && line < 0x1p32L ? static_cast<int64_t>(line) : 0;
}

}  // namespace stackproof
