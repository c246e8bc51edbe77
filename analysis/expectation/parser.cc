// Keep schema/expected_profile.schema.json in step with this file; a test compares them.

#include "analysis/expectation/parser.h"

#include <algorithm>

#include "analysis/expectation/whole_keys.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

class Parser {
 public:
  explicit Parser(PartReader read_more = nullptr) : read_more_(std::move(read_more)) {}

  Expectation Parse(const JsonNode& root) && {
    try {
      ReadFileLevel(root);
      AddKnownBugs(known_bugs_, expectation_);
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
    expectation_.test_name = keys.String("test_name");
    expectation_.note = keys.String("note");
    expectation_.allow_first_profile_failure =
        keys.Bool("allow_first_profile_failure").value_or(false);
    const Block defaults = {.file_regex = ReadFileRegex(keys),
                            .scale_by_duration = keys.Bool("scale_by_duration").value_or(false)};
    const JsonNode* no_profiles = keys.Find("no_profiles");
    const bool expects_none = no_profiles != nullptr && no_profiles->AsBool();
    if (expects_none) Add(NoProfiles{no_profiles->place});
    if (const JsonNode* valid = keys.Find("valid")) ReadValid(*valid, defaults.file_regex);
    if (const JsonNode* facts = keys.Find("facts")) {
      for (const JsonNode& fact : facts->AsArray()) ReadFact(fact);
    }
    if (const JsonNode* list = keys.Find("unchanged")) {
      for (const JsonNode& one : list->AsArray()) ReadUnchanged(one);
    }
    if (const JsonNode* adapt = keys.Find("adapt"))
      expectation_.adapt = ReadAdaptation(*adapt, warnings());
    expectation_.adapt.has_brief_profiles = keys.Bool("brief_profiles").value_or(false);
    if (expectation_.adapt.has_brief_profiles)
      expectation_.allowed_rules.emplace_back("relay_rejects");
    if (const JsonNode* waivers = keys.Find("audit_waivers")) ReadWaivers(*waivers);
    ReadKeysOfCells(keys);
    const JsonNode* found = keys.Find("stacks");
    keys.WarnOfUnknownKeys();

    if (expects_none && FirstOf<ValidProfiles>(expectation_.assertions) != nullptr) {
      no_profiles->Refuse("leaves no profile that could be \"valid\"");
    }
    if (found == nullptr && !expects_none && !expectation_.assertions.empty()) return;
    const JsonNode& stacks = Required(found, root, "stacks");
    for (const JsonNode& block : stacks.AsArray()) {
      expectation_.blocks.push_back(ReadBlock(block, defaults));
    }
    if (expects_none && !expectation_.blocks.empty()) {
      stacks.Refuse("must be empty, since no_profiles says that there is nothing to assert on");
    }
    if (expectation_.blocks.empty() && expectation_.assertions.empty() &&
        expectation_.note.empty()) {
      stacks.Refuse("is empty, so nothing is asserted; if that is intended, say why in a \"note\"");
    }
  }

  // What a cell's stored expectation needs to be the whole verdict of its run.
  void ReadKeysOfCells(ObjectReader& keys) {
    if (read_more_) return;
    known_bugs_ = ReadKnownBugs(keys, warnings());
    expectation_.remarks = keys.Strings("remarks");
    expectation_.load_sensitive = keys.Strings("load_sensitive");
    if (const JsonNode* earlier = keys.Find("earlier_runs"))
      expectation_.earlier_runs = ReadEarlierRuns(*earlier);
    expectation_.is_paired = keys.Bool("paired").value_or(false);
    expectation_.is_strict = keys.Bool("strict").value_or(false);
    expectation_.audit_decides = keys.Bool("audit").value_or(false);
    if (const JsonNode* budget = keys.Find("budget")) {
      if (!expectation_.is_paired) budget->Refuse(R"(needs "paired": true)");
      expectation_.budgets = ReadBudgets(*budget);
    }
  }

  template <typename Assertion>
  void Add(const Assertion& assertion) {
    WithContext(assertion.place.Describe(), [&] { CheckAssertion(assertion); });
    expectation_.assertions.emplace_back(assertion);
  }

  void ReadValid(const JsonNode& node, const std::string& file_regex) {
    ValidProfiles valid = {.place = node.place, .file_regex = file_regex};
    if (node.kind == JsonNode::Kind::kObject) {
      ObjectReader keys(node, warnings());
      valid.allowed_rules = keys.Strings("allow");
      expectation_.allowed_rules = valid.allowed_rules;
      keys.WarnOfUnknownKeys();
    } else if (!node.AsBool()) {
      return;
    }
    Add(valid);
  }

  void ReadFact(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const Fact fact = {node.place,
                       keys.String("name"),
                       keys.String("truth"),
                       keys.String("of"),
                       {keys.Number("min"), keys.Number("max")},
                       keys.Bool("added").value_or(false)};
    if (read_more_) read_more_(node.place.path, keys);
    keys.WarnOfUnknownKeys();
    Add(fact);
  }

  void ReadUnchanged(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const Unchanged same = {node.place, keys.String("name"), keys.String("subjects"),
                            keys.Strings("except")};
    if (read_more_) read_more_(node.place.path, keys);
    keys.WarnOfUnknownKeys();
    if (same.subjects.empty()) node.Refuse(R"(needs "subjects", a regex)");
    Add(same);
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
    const Real margin = ReadMargin(keys, "error-margin").value_or(0);
    if (type != nullptr) block.place.line = type->place.line;
    block.assertions = ReadBlockAssertions(keys, block.place, margin);
    block.merge_files = keys.Bool("merge_files").value_or(false);
    block.has_intervals = keys.Bool("intervals").value_or(false);
    block.allow_stolen_time = keys.Bool("allow_stolen_time").value_or(false);
    if (const JsonNode* names = keys.Find("frame_names")) {
      block.has_bare_names = names->AsString() == "bare";
      if (!block.has_bare_names) names->Refuse("must be \"bare\", or be left out");
    }
    block.infer_state = keys.String("infer_state");
    if (read_more_) read_more_(node.place.path, keys);
    keys.WarnOfUnknownKeys();

    if (type != nullptr || !read_more_) {
      block.profile_type = Required(type, node, "profile-type").AsString();
      if (block.profile_type.empty()) type->Refuse("is empty");
    }
    static const JsonNode kNoEntries = {.kind = JsonNode::Kind::kArray};
    if (content == nullptr && FirstOf<PossibleStacks>(block.assertions) != nullptr)
      content = &kNoEntries;
    for (const JsonNode& entry : Required(content, node, "stack-content").AsArray()) {
      block.entries.push_back(ReadEntry(entry, margin));
      if (block.entries.back().assertions.empty() &&
          FirstOf<SumNear>(block.assertions) == nullptr) {
        entry.Refuse(
            "asserts nothing: give it percent, value, a bound, present or distinct, or give its "
            "block a value-matching-sum");
      }
    }
    WithContext(block.place.Describe(), [&] { CheckBlock(block); });
    return block;
  }

  static std::optional<Real> ReadMargin(ObjectReader& keys, std::string_view key) {
    const JsonNode* margin = keys.Find(key);
    if (margin == nullptr) return std::nullopt;
    if (margin->AsNumber() < 0) margin->Refuse("a margin must be a number from 0 up");
    return margin->AsNumber();
  }

  std::vector<BlockAssertion> ReadBlockAssertions(ObjectReader& keys, const Place& place,
                                                  Real margin) {
    std::vector<BlockAssertion> all;
    if (std::string unit = keys.String("unit"); !unit.empty())
      all.emplace_back(UnitIs{place, std::move(unit)});
    if (const auto count = keys.Count("min_samples")) all.emplace_back(MinSamples{place, *count});
    if (const JsonNode* node = keys.Find("period")) {
      ObjectReader period(*node, warnings());
      all.emplace_back(PeriodBounds{
          node->place, period.String("type"), {period.Number("min"), period.Number("max")}});
      period.WarnOfUnknownKeys();
    }
    if (const JsonNode* node = keys.Find("sample_rate")) all.emplace_back(ReadSampleRate(*node));
    if (const JsonNode* node = keys.Find("max_gap_ms"))
      all.emplace_back(MaxGap{node->place, node->AsNumber()});
    if (const JsonNode* node = keys.Find("value-matching-sum"))
      all.emplace_back(SumNear{node->place, node->AsNumber(), margin});
    if (const JsonNode* node = keys.Find("claims")) all.emplace_back(ReadClaims(*node));
    if (const JsonNode* node = keys.Find("calls"))
      all.emplace_back(ReadPossibleStacks(*node, warnings()));
    if (const JsonNode* node = keys.Find("whole_profile"))
      all.emplace_back(ReadWholeProfile(*node, warnings()));
    return all;
  }

  Claims ReadClaims(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    Claims claims = {.place = node.place,
                     .is_tracing = keys.Bool("tracing").value_or(false),
                     .is_call_graph = keys.Bool("call_graph").value_or(false),
                     .has_totals = keys.Bool("totals").value_or(true),
                     .max_depth = keys.Count("max_depth")};
    if (const JsonNode* rate = keys.Find("rate_hz")) claims.rate_hz = ReadRate(*rate);
    keys.WarnOfUnknownKeys();
    return claims;
  }

  SampleRate ReadSampleRate(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const SampleRate rate = {.place = node.place,
                             .per_second = {keys.Number("min"), keys.Number("max")},
                             .truth_key = keys.String("truth"),
                             .regex = keys.String("regular_expression")};
    keys.WarnOfUnknownKeys();
    if (!rate.per_second.is_set()) node.Refuse(R"(needs "min" or "max")");
    return rate;
  }

  std::vector<EntryAssertion> ReadEntryAssertions(ObjectReader& keys, Real margin) {
    std::vector<EntryAssertion> all;
    if (const JsonNode* node = keys.Find("percent"))
      all.emplace_back(ShareNear{ReadFigure(*node, true), margin});
    if (const Bounds bounds = {keys.Number("min_percent"), keys.Number("max_percent")};
        bounds.is_set())
      all.emplace_back(ShareBounds{bounds});
    if (const JsonNode* node = keys.Find("value"))
      all.emplace_back(ValueNear{ReadFigure(*node, false), margin});
    if (const Bounds bounds = {keys.Number("min_value"), keys.Number("max_value")}; bounds.is_set())
      all.emplace_back(ValueBounds{bounds});
    if (const auto present = keys.Bool("present")) all.emplace_back(Presence{*present});
    if (const JsonNode* node = keys.Find("distinct")) all.emplace_back(ReadDistinct(*node));
    if (const JsonNode* node = keys.Find("scatter")) {
      ObjectReader scatter(*node, warnings());
      all.emplace_back(Scatter{scatter.String("by"), scatter.Number("max_points").value_or(0)});
      scatter.WarnOfUnknownKeys();
    }
    if (const JsonNode* node = keys.Find("whole_round"))
      all.emplace_back(ReadWholeRound(*node, warnings()));
    if (const JsonNode* node = keys.Find("every_round")) {
      ObjectReader round(*node, warnings());
      all.emplace_back(EveryRound{round.String("truth"), margin});
      round.WarnOfUnknownKeys();
    }
    return all;
  }

  Entry ReadEntry(const JsonNode& node, Real block_margin) {
    ObjectReader keys(node, warnings());
    const JsonNode* regex = keys.Find("regular_expression");
    const auto margin = ReadMargin(keys, "error_margin");
    Entry entry = {
        .place = node.place,
        .name = keys.String("name"),
        .selector = ReadConditions(keys),
        .of = ReadOptional(keys, "of", &Parser::ReadScope),
        .window = ReadOptional(keys, "window", &Parser::ReadWindow),
        .assertions = ReadEntryAssertions(keys, margin.value_or(block_margin)),
        .has_own_margin = margin.has_value(),
        .is_coarse = keys.Bool("coarse").value_or(false),
    };
    if (read_more_) read_more_(node.place.path, keys);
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

  Bounds ReadDepth(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    const Bounds bounds = {keys.Count("min"), keys.Count("max")};
    keys.WarnOfUnknownKeys();
    if (!bounds.is_set()) node.Refuse(R"(needs "min" or "max")");
    return bounds;
  }

  void ReadLine(const JsonNode& node, FrameCondition& frame) {
    if (node.kind != JsonNode::Kind::kObject) {
      if (!IsWhole(node.AsNumber()) || node.AsNumber() < 1)
        node.Refuse("must be a whole number from 1 up");
      frame.line = {node.AsNumber(), node.AsNumber()};
      return;
    }
    ObjectReader keys(node, warnings());
    frame.line = {keys.Count("min"), keys.Count("max")};
    frame.line_truth = keys.String("truth");
    keys.WarnOfUnknownKeys();
    if (frame.line.is_set() == !frame.line_truth.empty())
      node.Refuse(R"(needs either "truth", or "min" or "max")");
  }

  FrameCondition ReadFrame(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    FrameCondition frame = {.name = keys.String("name"),
                            .file = keys.String("file"),
                            .module = keys.String("module"),
                            .build_id = keys.String("build_id"),
                            .inlined = keys.Bool("inlined"),
                            .symbolized = keys.Bool("symbolized"),
                            .leaf = keys.Bool("leaf")};
    if (const JsonNode* line = keys.Find("line")) ReadLine(*line, frame);
    keys.WarnOfUnknownKeys();
    return frame;
  }

  // All of a selector but its regex.
  Selector ReadConditions(ObjectReader& keys) {
    Selector selector = {.labels = ReadLabels(keys)};
    if (const JsonNode* frames = keys.Find("frames")) {
      for (const JsonNode& frame : frames->AsArray()) selector.frames.push_back(ReadFrame(frame));
    }
    if (const JsonNode* depth = keys.Find("depth")) selector.depth = ReadDepth(*depth);
    return selector;
  }

  Selector ReadScope(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    Selector scope = ReadConditions(keys);
    scope.regex = keys.String("regular_expression");
    keys.WarnOfUnknownKeys();
    if (scope == Selector{})
      node.Refuse(R"(needs a "regular_expression", "labels", "frames" or "depth")");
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

  DistinctCount ReadDistinct(const JsonNode& node) {
    ObjectReader keys(node, warnings());
    DistinctCount distinct = {.label = keys.String("label"),
                              .count = {keys.Count("min"), keys.Count("max")}};
    keys.WarnOfUnknownKeys();
    return distinct;
  }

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

  PartReader read_more_;
  std::vector<KnownBug> known_bugs_;
  Expectation expectation_;
};

}  // namespace

Expectation ParseExpectation(std::string bytes) {
  return Parser().Parse(ParseJsonTree(std::move(bytes)));
}

Expectation LoadExpectation(const fs::path& path, const PartReader& read_more) {
  Expectation expectation =
      WithJsonFile(path, [&](const JsonNode& root) { return Parser(read_more).Parse(root); });
  expectation.path = path.string();
  return expectation;
}

void LoadKnownBugs(Expectation& expectation) {
  const fs::path own = expectation.path;
  const fs::path path = own.parent_path() / "scenario.json";
  std::error_code error;
  if (own.filename() != "expected_profile.json" || !fs::is_regular_file(path, error)) return;
  WithJsonFile(path, [&](const JsonNode& root) {
    std::vector<Warning> for_the_runner;
    ObjectReader keys(root, for_the_runner);
    const std::vector<KnownBug> bugs = ReadKnownBugs(keys, for_the_runner);
    RefuseDoubts(for_the_runner);
    AddKnownBugs(bugs, expectation);
  });
}

std::vector<Budget> ReadBudgets(const JsonNode& node) {
  std::vector<Budget> budgets;
  for (const JsonNode* member : node.Members()) {
    if (member->key != "cpu_percent" && member->key != "rss_mb")
      member->Refuse(
          fmt::format(R"(unknown key "{}"; there are: cpu_percent, rss_mb)", member->key));
    if (member->AsNumber() < 0) member->Refuse("cannot be negative");
    budgets.push_back({&*std::ranges::find(kOverheadFigures, member->key, &OverheadFigure::key),
                       member->AsNumber(), member->place});
  }
  if (budgets.empty()) node.Refuse(R"(needs "cpu_percent", "rss_mb" or both)");
  return budgets;
}

}  // namespace stackproof
