// Keep schema/expected_profile.schema.json in step with this file; a test compares them.

#include "analysis/expectation/parser.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

class Parser {
 public:
  Expectation Parse(const JsonNode& root) && {
    try {
      ReadFileLevel(root);
    } catch (const InputError& error) {
      // A misspelt key is the usual reason why a required one is missing.
      std::string message = error.what();
      if (!warnings().empty()) {
        const Warning& last = warnings().back();
        message += fmt::format(" (line {}: {})", last.place.line, last.message);
      }
      throw InputError(message);
    }
    std::ranges::stable_sort(warnings(), {}, [](const Warning& w) { return w.place.line; });
    return std::move(expectation_);
  }

 private:
  std::vector<Warning>& warnings() { return expectation_.warnings; }

  static const JsonNode& Required(const JsonNode* found, const JsonNode& parent,
                                  std::string_view key) {
    if (found == nullptr) parent.Refuse(fmt::format("\"{}\" is missing", key));
    return *found;
  }

  void ReadFileLevel(const JsonNode& root) {
    ObjectReader keys(root, warnings());
    keys.String("$schema");
    expectation_.test_name = keys.String("test_name");
    expectation_.note = keys.String("note");
    expectation_.allow_first_profile_failure =
        keys.Bool("allow_first_profile_failure").value_or(false);
    const Block defaults = {.file_regex = ReadFileRegex(keys),
                            .scale_by_duration = keys.Bool("scale_by_duration").value_or(false)};
    const JsonNode* no_profiles = keys.Find("no_profiles");
    if (no_profiles != nullptr && no_profiles->AsBool()) {
      expectation_.no_profiles = no_profiles->place;
    }
    if (const JsonNode* waivers = keys.Find("audit_waivers")) ReadWaivers(*waivers);
    const JsonNode* found = keys.Find("stacks");
    keys.WarnOfUnknownKeys();

    const JsonNode& stacks = Required(found, root, "stacks");
    for (const JsonNode& block : stacks.AsArray()) {
      expectation_.blocks.push_back(ReadBlock(block, defaults));
    }
    if (expectation_.no_profiles && !expectation_.blocks.empty()) {
      stacks.Refuse("must be empty, since no_profiles says that there is nothing to assert on");
    }
    if (expectation_.blocks.empty() && !expectation_.no_profiles && expectation_.note.empty()) {
      stacks.Refuse("is empty, so nothing is asserted; if that is meant, say why in a \"note\"");
    }
  }

  static std::string ReadFileRegex(ObjectReader& keys) {
    const JsonNode* regex = keys.Find("pprof-regex");
    if (regex == nullptr) return "";
    const std::string& pattern = regex->AsString();
    WithContext(regex->place.Describe(), [&] { CheckRegex(pattern); });
    return pattern;
  }

  void ReadWaivers(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    for (const std::string_view fault : kFaultNames) {
      const JsonNode* reason = keys.Find(fault);
      if (reason == nullptr) continue;
      if (Trim(reason->AsString()).empty()) reason->Refuse("a waiver needs a reason");
      expectation_.audit_waivers.emplace(fault, reason->AsString());
    }
    keys.WarnOfUnknownKeys();
  }

  Block ReadBlock(const JsonNode& node, Block block) {
    ObjectReader keys(node, warnings());
    block.place = node.place;
    const JsonNode* type = keys.Find("profile-type");
    const JsonNode* content = keys.Find("stack-content");
    if (std::string regex = ReadFileRegex(keys); !regex.empty())
      block.file_regex = std::move(regex);
    block.margin = keys.Number("error-margin").value_or(0);
    if (const JsonNode* sum = keys.Find("value-matching-sum")) {
      block.sum = sum->AsNumber();
      block.sum_place = sum->place;
    }
    block.merge_files = keys.Bool("merge_files").value_or(false);
    block.min_samples = keys.Count("min_samples");
    block.unit = keys.String("unit");
    block.infer_state = keys.String("infer_state");
    keys.WarnOfUnknownKeys();

    block.profile_type = Required(type, node, "profile-type").AsString();
    block.place.line = type->place.line;
    if (block.profile_type.empty()) type->Refuse("is empty");
    for (const JsonNode& entry : Required(content, node, "stack-content").AsArray()) {
      block.entries.push_back(ReadEntry(entry));
      if (!block.entries.back().HasAssertion() && !block.sum) {
        entry.Refuse(
            "asserts nothing: give it percent, value, a bound, present or distinct, or give its "
            "block a value-matching-sum");
      }
    }
    WithContext(block.place.Describe(), [&] { CheckBlock(block); });
    return block;
  }

  Entry ReadEntry(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const JsonNode* regex = keys.Find("regular_expression");
    Entry entry = {
        .place = node.place,
        .name = keys.String("name"),
        .selector = {.labels = ReadLabels(keys)},
        .of = ReadOptional(keys, "of", &Parser::ReadScope),
        .window = ReadOptional(keys, "window", &Parser::ReadWindow),
        .percent = ReadOptional(keys, "percent", &Parser::ReadPercent),
        .value = ReadOptional(keys, "value", &Parser::ReadValue),
        .margin = keys.Number("error_margin"),
        .percent_bounds = {keys.Number("min_percent"), keys.Number("max_percent")},
        .value_bounds = {keys.Number("min_value"), keys.Number("max_value")},
        .present = keys.Bool("present"),
        .distinct = ReadOptional(keys, "distinct", &Parser::ReadDistinct),
    };
    keys.WarnOfUnknownKeys();
    entry.selector.regex = Required(regex, node, "regular_expression").AsString();
    entry.place.line = regex->place.line;
    WithContext(entry.place.Describe(), [&] { CheckEntry(entry); });
    return entry;
  }

  template <typename Part>
  std::optional<Part> ReadOptional(ObjectReader& keys, std::string_view key,
                                   Part (Parser::*read)(const JsonNode&)) {
    const JsonNode* node = keys.Find(key);
    if (node == nullptr) return std::nullopt;
    return (this->*read)(*node);
  }

  std::vector<LabelCondition> ReadLabels(ObjectReader& owner) {
    std::vector<LabelCondition> labels;
    const JsonNode* list = owner.Find("labels");
    if (list == nullptr) return labels;
    for (const JsonNode& node : list->AsArray()) {
      ObjectReader keys(node, warnings());
      labels.push_back({.key = keys.String("key"),
                        .values = keys.Strings("values"),
                        .values_regex = keys.String("values_regex"),
                        .present = keys.Bool("present")});
      keys.WarnOfUnknownKeys();
    }
    return labels;
  }

  Selector ReadScope(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    Selector scope = {.regex = keys.String("regular_expression"), .labels = ReadLabels(keys)};
    keys.WarnOfUnknownKeys();
    if (scope == Selector{}) node.Refuse(R"(needs a "regular_expression" or "labels")");
    return scope;
  }

  Window ReadWindow(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const auto from = keys.Number("from_sec");
    const auto to = keys.Number("to_sec");
    keys.WarnOfUnknownKeys();
    if (!from && !to) node.Refuse(R"(needs "from_sec" or "to_sec")");
    return {from.value_or(0), to};
  }

  Distinct ReadDistinct(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    Distinct distinct = {.label = keys.String("label"),
                         .count = {keys.Count("min"), keys.Count("max")}};
    keys.WarnOfUnknownKeys();
    return distinct;
  }

  Figure ReadValue(const JsonNode& node) { return ReadFigure(node, false); }
  Figure ReadPercent(const JsonNode& node) { return ReadFigure(node, true); }

  Figure ReadFigure(const JsonNode& node, bool is_share) {
    if (node.kind != JsonNode::Kind::kObject) return {.number = node.AsNumber()};
    ObjectReader keys(node, warnings());
    Figure figure = {.from_truth = true,
                     .truth_key = keys.String("truth"),
                     .truth_of_key = is_share ? keys.String("of") : ""};
    keys.WarnOfUnknownKeys();
    if (figure.truth_key.empty()) node.Refuse("\"truth\" must name a key of the truth file");
    if (is_share && figure.truth_of_key.empty()) {
      node.Refuse("\"of\" must name the key of the truth file that is 100%");
    }
    return figure;
  }

  Expectation expectation_;
};

}  // namespace

Expectation ParseExpectation(std::string bytes) {
  return Parser().Parse(ParseJsonTree(std::move(bytes)));
}

Expectation LoadExpectation(const fs::path& path) {
  std::string bytes = ReadFile(path);
  Expectation expectation =
      WithContext(path.string(), [&] { return ParseExpectation(std::move(bytes)); });
  expectation.path = path.string();
  return expectation;
}

void LoadKnownBug(Expectation& expectation) {
  const fs::path own = expectation.path;
  const fs::path path = own.parent_path() / "scenario.json";
  std::error_code error;
  if (own.filename() != "expected_profile.json" || !fs::is_regular_file(path, error)) return;
  std::string bytes = ReadFile(path);
  WithContext(path.string(), [&] {
    const JsonNode root = ParseJsonTree(std::move(bytes));
    std::vector<Warning> for_the_runner;
    if (const JsonNode* bug = ObjectReader(root, for_the_runner).Find("known_bug")) {
      SetKnownBug(ReadKnownBug(*bug, for_the_runner), expectation);
    }
  });
}

}  // namespace stackproof
