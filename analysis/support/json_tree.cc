#include "analysis/support/json_tree.h"

#include <algorithm>
#include <set>

#include "analysis/support/encoding.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Kind = JsonNode::Kind;

// Our own files nest six deep, and each level lengthens the paths below it.
constexpr size_t kMaxTreeDepth = 100;

class TreeBuilder final : public JsonHandler {
 public:
  JsonNode TakeRoot() { return std::move(root_); }

  void OnKey(std::string& key) override { key_ = std::move(key); }
  void OnScalar(JsonScalar value) override {
    JsonNode& node = Add();
    node.scalar = std::move(value);
    node.last_offset = Offset();
  }
  void OnOpen(bool is_array) override {
    if (open_.size() == kMaxTreeDepth) {
      Fail("nested deeper than the limit of {}, which is fixed: no key needs more than ten",
           kMaxTreeDepth);
    }
    JsonNode& node = Add();
    node.kind = is_array ? Kind::kArray : Kind::kObject;
    node.first_offset = Offset();
    open_.push_back(&node);
  }
  void OnClose() override {
    open_.back()->last_offset = Offset();
    open_.pop_back();
  }

 private:
  JsonNode& Add() {
    if (open_.empty()) return root_ = {.place = {.line = Line()}};
    JsonNode& parent = *open_.back();
    const std::string& path = parent.place.path;
    if (parent.kind == Kind::kArray) {
      return parent.children.emplace_back(
          JsonNode{.place = {Line(), fmt::format("{}[{}]", path, parent.children.size())}});
    }
    return parent.children.emplace_back(
        JsonNode{.place = {Line(), path.empty() ? key_ : path + "." + key_}, .key = key_});
  }

  JsonNode root_;
  std::vector<JsonNode*> open_;
  std::string key_;
};

[[noreturn]] void RefuseKind(const JsonNode& node, std::string_view wanted) {
  std::string found = "a number";
  if (node.kind != Kind::kScalar) {
    found = node.kind == Kind::kArray ? "a list" : "an object";
  } else if (const auto* text = std::get_if<std::string>(&node.scalar)) {
    found = fmt::format("the string \"{}\"", text->substr(0, 60));
  } else if (const auto* flag = std::get_if<bool>(&node.scalar)) {
    found = *flag ? "true" : "false";
  } else if (std::holds_alternative<std::nullptr_t>(node.scalar)) {
    found = "null";
  }
  node.Refuse(fmt::format("must be {}, not {}", wanted, found));
}

bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return a.size() == b.size() && ToLower(a) == ToLower(b);
}

}  // namespace

std::string Place::Describe() const {
  return path.empty() ? fmt::format("line {}", line) : fmt::format("line {}: {}", line, path);
}

std::vector<const JsonNode*> JsonNode::Members() const {
  std::vector<const JsonNode*> members;
  std::set<std::string_view> seen;
  for (const JsonNode& member : AsObject()) {
    if (IsCommentKey(member.key)) continue;
    if (!seen.insert(member.key).second) member.Refuse("is given twice");
    members.push_back(&member);
  }
  return members;
}

void JsonNode::Refuse(std::string_view cause) const { Fail("{}: {}", place.Describe(), cause); }

bool JsonNode::AsBool() const {
  if (const auto* flag = std::get_if<bool>(&scalar)) return *flag;
  RefuseKind(*this, "true or false");
}

Exact JsonNode::AsNumber() const {
  if (const auto* number = std::get_if<uint64_t>(&scalar)) return *number;
  if (const auto* number = std::get_if<int64_t>(&scalar)) return *number;
  if (const auto* number = std::get_if<double>(&scalar)) return *number;
  RefuseKind(*this, "a number");
}

uint64_t JsonNode::AsCount() const {
  const std::optional<Sum> whole = AsNumber().AsWhole();
  if (!whole || *whole < 0 || *whole > INT64_MAX) {
    Refuse(fmt::format("must be a whole number from 0 up, not {}", FormatNumber(AsNumber())));
  }
  return static_cast<uint64_t>(*whole);
}

const std::string& JsonNode::AsString() const {
  if (const auto* text = std::get_if<std::string>(&scalar)) return *text;
  RefuseKind(*this, "a string in quotes");
}

std::vector<std::string> JsonNode::AsStrings() const {
  std::vector<std::string> strings;
  for (const JsonNode& element : AsArray()) strings.push_back(element.AsString());
  return strings;
}

const std::vector<JsonNode>& JsonNode::AsArray() const {
  if (kind != Kind::kArray) RefuseKind(*this, "a list");
  return children;
}

const std::vector<JsonNode>& JsonNode::AsObject() const {
  if (kind != Kind::kObject) RefuseKind(*this, "an object");
  return children;
}

JsonNode ParseJsonTree(std::string bytes) {
  const std::string text = DecodeText(std::move(bytes));
  if (Trim(text).empty()) Fail("the file is empty");
  TreeBuilder builder;
  builder.Parse(text);
  return builder.TakeRoot();
}

bool IsCommentKey(std::string_view key) {
  return EqualIgnoringCase(key, "note") || EqualIgnoringCase(key, "comment") ||
         key.starts_with('_') || key.starts_with('$');
}

size_t RequireKnown(const JsonNode& node, std::string_view word, std::string_view what,
                    const std::vector<std::string>& known) {
  if (const auto found = std::ranges::find(known, word); found != known.end())
    return static_cast<size_t>(found - known.begin());
  const auto nearest = NearestWord(word, std::vector<std::string_view>(known.begin(), known.end()));
  node.Refuse(fmt::format(
      "unknown {} \"{}\"; {}", what, word,
      nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "there are: " + Join(known)));
}

std::vector<std::string> ReadKnownWords(const JsonNode* list, std::string_view what,
                                        const std::vector<std::string>& known) {
  if (list == nullptr) return {};
  for (const JsonNode& word : list->AsArray()) RequireKnown(word, word.AsString(), what, known);
  return list->AsStrings();
}

void RefuseDoubts(std::vector<Warning> warnings) {
  std::erase_if(warnings, [](const Warning& warning) { return !warning.is_doubt(); });
  RefuseWarnings(warnings);
}

void RefuseWarnings(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return;
  const Warning& first =
      *std::ranges::min_element(warnings, {}, [](const Warning& each) { return each.place.line; });
  Fail("{}: {}", first.place.Describe(), first.message);
}

ObjectReader::ObjectReader(const JsonNode& object, std::vector<Warning>& warnings)
    : object_(object), warnings_(warnings) {
  object.AsObject();
}

// prof-correctness, being Go, ignores the case of keys. So do we, or an assertion that it checks
// would go unchecked here.
const JsonNode* ObjectReader::Find(std::string_view key) {
  known_.push_back(key);
  const JsonNode* found = nullptr;
  for (const JsonNode& member : object_.children) {
    if (!EqualIgnoringCase(member.key, key)) continue;
    if (member.key != key) {
      warnings_.push_back(
          {"key_case", member.place, fmt::format("\"{}\" is read as \"{}\"", member.key, key)});
    }
    if (found != nullptr && !IsCommentKey(key)) {
      warnings_.push_back({"repeated_key", member.place,
                           fmt::format("\"{}\" is given twice, here and on line {}; remove one",
                                       key, found->place.line)});
    }
    found = &member;
  }
  const bool is_null = found != nullptr && found->kind == Kind::kScalar &&
                       std::holds_alternative<std::nullptr_t>(found->scalar);
  return is_null ? nullptr : found;
}

std::optional<bool> ObjectReader::Bool(std::string_view key) {
  const JsonNode* node = Find(key);
  return node != nullptr ? std::optional(node->AsBool()) : std::nullopt;
}

std::optional<Exact> ObjectReader::Number(std::string_view key) {
  const JsonNode* node = Find(key);
  return node != nullptr ? std::optional(node->AsNumber()) : std::nullopt;
}

std::optional<uint64_t> ObjectReader::Count(std::string_view key) {
  const JsonNode* node = Find(key);
  return node != nullptr ? std::optional(node->AsCount()) : std::nullopt;
}

std::string ObjectReader::String(std::string_view key) {
  const JsonNode* node = Find(key);
  return node != nullptr ? node->AsString() : "";
}

std::vector<std::string> ObjectReader::Strings(std::string_view key) {
  const JsonNode* node = Find(key);
  return node != nullptr ? node->AsStrings() : std::vector<std::string>();
}

void ObjectReader::WarnOfUnknownKeys() {
  for (const JsonNode& member : object_.children) {
    const auto is_this = [&](std::string_view key) { return EqualIgnoringCase(member.key, key); };
    if (IsCommentKey(member.key) || std::ranges::any_of(known_, is_this)) continue;
    std::string message = fmt::format("unknown key \"{}\"", member.key);
    if (const auto nearest = NearestWord(member.key, known_)) {
      message += fmt::format("; did you mean \"{}\"?", *nearest);
    } else {
      message += "; if it is free text, start it with _";
    }
    warnings_.push_back({"unknown_key", member.place, std::move(message)});
  }
}

}  // namespace stackproof
