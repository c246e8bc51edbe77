#include "gtest_scenarios/cells/adapter.h"

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr uint64_t kLeastDepth = 32;
constexpr uint64_t kMostRunSeconds = 3600;

// It becomes part of the names of tests and of folders.
std::string RequireName(const JsonNode& node, const std::string& name) {
  static const Regex kName(R"([A-Za-z0-9][\w.+-]{0,99})");
  if (!kName.MatchesAllOf(name))
    node.Refuse(
        "a name must start with a letter or digit, and can have up to 100 letters, digits and "
        "_.+-");
  return name;
}

std::string ReadCommand(const JsonNode& node) {
  if (node.kind != JsonNode::Kind::kArray) return node.AsString();
  std::string command;
  for (const std::string& word : node.AsStrings()) {
    command += command.empty() ? "'" : " '";
    for (const char c : word) command += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    command += '\'';
  }
  return command;
}

std::vector<const JsonNode*> MembersOf(const JsonNode* object) {
  return object == nullptr ? std::vector<const JsonNode*>() : object->Members();
}

// A stored file may give "whole stacks" of `recursion` as a ratio to 99%. The rest are impossible.
KnownBug Migrated(KnownBug bug) {
  for (KnownBug::Failure& failure : bug.fails) {
    const auto is_recursion = [](const CellKey& cells) {
      return cells.key.starts_with("recursion");
    };
    if (failure.id != "whole stacks" ||
        std::ranges::none_of(failure.cells.empty() ? bug.cells : failure.cells, is_recursion))
      continue;
    failure.id = PossibleStacks::kKind;
    const Real least = failure.max >= 1 ? 0 : 100 - 99 * failure.max;
    failure.max = 100 - 99 * failure.min;
    failure.min = least;
  }
  return bug;
}

class AdapterReader {
 public:
  AdapterReader(const JsonNode& root, const KnownNames& known)
      : root_(root), known_(known), keys_(root, adapter_.base.warnings) {}

  Adapter Read(const std::string& name, const std::string& variant) && {
    adapter_.base.id.profiler = adapter_.base.profiler.name = name;
    adapter_.base.id.variant = variant;
    const JsonNode* runtime = keys_.Find("runtime");
    const JsonNode* modes = keys_.Find("modes");
    const JsonNode* behaviours = variant.empty() ? nullptr : keys_.Find("behaviours");
    if (variant.empty()) keys_.Find("variants");
    if (runtime != nullptr)
      RequireKnown(*runtime, adapter_.base.id.runtime = runtime->AsString(), "runtime",
                   known_.runtimes);
    if (modes != nullptr) adapter_.modes = ReadModes(*modes);
    ReadCommonKeys(keys_, adapter_.base);
    ReadProfilerKeys(keys_, adapter_.base);
    ReadClaims();
    ReadHowToRun();
    ReadRules();
    if (const JsonNode* budget = keys_.Find("budget")) adapter_.budgets = ReadBudgets(*budget);
    ReadKeysOfCells();
    keys_.WarnOfUnknownKeys();
    RefuseWarnings(warnings());
    if (runtime == nullptr)
      root_.Refuse("\"runtime\" is missing; set it to one of: " + Join(known_.runtimes));
    if (modes == nullptr) root_.Refuse(R"("modes" is missing; it is a list such as ["cpu"])");
    adapter_.behaviours = ReadKnownWords(behaviours, "behaviour", known_.behaviours);
    if (!variant.empty() && adapter_.behaviours.empty())
      root_.Refuse("a variant needs \"behaviours\", the list of behaviours that it runs");
    RefuseOurVariables();
    return std::move(adapter_);
  }

 private:
  std::vector<Warning>& warnings() { return adapter_.base.warnings; }

  // A variant inherits keys for modes that it may not have.
  const Mode& OwnMode(const JsonNode& member) const { return OwnMode(member, member.key); }
  const Mode& OwnMode(const JsonNode& member, const std::string& name) const {
    const Mode& mode = ReadMode(member, name);
    if (!adapter_.is_variant() && !adapter_.modes.empty() &&
        std::ranges::count(adapter_.modes, &mode) == 0)
      member.Refuse("is not one of the adapter's \"modes\"");
    return mode;
  }

  void ReadDepths(const JsonNode& node) {
    const auto read = [](const JsonNode& depth) {
      if (depth.AsCount() < kLeastDepth) depth.Refuse("must be 32 or more");
      return depth.AsCount();
    };
    if (node.kind != JsonNode::Kind::kObject) {
      for (const Mode& mode : kModes) adapter_.max_depth[&mode] = read(node);
      return;
    }
    for (const JsonNode* member : node.Members())
      adapter_.max_depth[&OwnMode(*member)] = read(*member);
  }

  void ReadClaims() {
    adapter_.features = ReadKnownWords(keys_.Find("features"), "feature", known_.features);
    if (const JsonNode* label = keys_.Find("thread_label"))
      adapter_.thread_label = label->AsString();
    adapter_.claims.is_tracing = keys_.Bool("tracing").value_or(false);
    adapter_.claims.is_call_graph = keys_.Bool("call_graph").value_or(false);
    adapter_.claims.has_totals = keys_.Bool("totals").value_or(true);
    if (const JsonNode* depth = keys_.Find("max_depth")) ReadDepths(*depth);
    const JsonNode* rate = keys_.Find("rate_hz");
    if (rate == nullptr) return;
    if (rate->kind != JsonNode::Kind::kObject) {
      for (const Mode& mode : kModes) {
        if (mode.is_time()) adapter_.rate_hz[&mode] = ReadRate(*rate);
      }
      return;
    }
    for (const JsonNode* member : MembersOf(rate)) {
      if (!OwnMode(*member).is_time())
        member->Refuse("only a mode that measures time can have a rate");
      adapter_.rate_hz[&OwnMode(*member)] = ReadRate(*member);
    }
  }

  void ReadSameRun(const JsonNode& list) {
    adapter_.same_run = ReadModes(list);
    if (adapter_.same_run.size() < 2) list.Refuse("needs two modes or more");
    for (const JsonNode& word : list.AsArray()) {
      const Mode& mode = OwnMode(word, word.AsString());
      // A workload reads the task clock only in that mode, and only time has one truth for all.
      if (!mode.is_time() || mode.timer == Mode::Timer::kTask)
        word.Refuse("only cpu, running and wall can share a run");
      if (adapter_.RateOf(mode) != adapter_.RateOf(*adapter_.same_run.front()))
        word.Refuse(R"(has a "rate_hz" of its own, so it cannot share a run)");
      if (adapter_.DepthOf(mode) != adapter_.DepthOf(*adapter_.same_run.front()))
        word.Refuse(R"(has a "max_depth" of its own, so it cannot share a run)");
    }
  }

  void ReadHowToRun() {
    if (const JsonNode* modes = keys_.Find("same_run")) ReadSameRun(*modes);
    if (const JsonNode* version = keys_.Find("version")) {
      adapter_.version_command = ReadCommand(*version);
      if (adapter_.version_command.find('\0') != std::string::npos)
        version->Refuse("cannot contain a NUL");
    }
    adapter_.command = keys_.String("command");
    adapter_.install = keys_.String("install");
    if (const JsonNode* seconds = keys_.Find("run_secs")) {
      if (seconds->AsCount() < kUsualRunSeconds || seconds->AsCount() > kMostRunSeconds)
        seconds->Refuse("must be from 6 to 3600");
      adapter_.run_secs = static_cast<int>(seconds->AsCount());
    }
    if (const JsonNode* slowdown = keys_.Find("slowdown")) {
      adapter_.slowdown = slowdown->AsCount();
      if (adapter_.slowdown < 1 || adapter_.slowdown > 32) slowdown->Refuse("must be from 1 to 32");
    }
    if (const JsonNode* flags = keys_.Find("build_flags")) {
      adapter_.build_flags = flags->AsStrings();
      if (Join(adapter_.build_flags).find_first_of(std::string("\n\0", 2)) != std::string::npos)
        flags->Refuse("a flag cannot contain a line break or a NUL");
    }
  }

  void ReadRules() {
    if (const JsonNode* profiles = keys_.Find("profiles")) {
      adapter_.profiles = profiles->AsString();
      WithContext(profiles->place.Describe(), [&] { CheckRegex(adapter_.profiles); });
    }
    for (const JsonNode* subject : MembersOf(keys_.Find("inherited"))) {
      WithContext(subject->place.Describe(), [&] { CheckRegex(subject->key); });
      if (Trim(subject->AsString()).empty()) subject->Refuse("needs a reason");
      adapter_.inherited.emplace_back(subject->key, subject->AsString());
    }
    if (const JsonNode* frames = keys_.Find("frames"))
      adapter_.frames = ReadFrameRules(*frames, warnings());
    for (const JsonNode* member : MembersOf(keys_.Find("types"))) {
      TypeRule& rule = adapter_.types[&OwnMode(*member)];
      if (member->kind == JsonNode::Kind::kScalar) {
        rule.type = member->AsString();
      } else {
        ObjectReader keys(*member, warnings());
        rule.type = keys.String("type");
        if (const JsonNode* unit = keys.Find("unit")) rule.unit = ReadUnit(*unit);
        keys.WarnOfUnknownKeys();
        RefuseWarnings(warnings());
      }
      if (rule.type.empty()) member->Refuse("needs a \"type\"");
    }
  }

  void ReadKeysOfCells() {
    const JsonNode* prefix = keys_.Find("prefix");
    adapter_.prefix = prefix != nullptr
                          ? RequireName(*prefix, prefix->AsString())
                          : adapter_.base.id.runtime + "_" + adapter_.base.id.profiler;
    for (const JsonNode* name : MembersOf(keys_.Find("names")))
      adapter_.names.push_back({{name->key, name->place}, RequireName(*name, name->AsString())});
    for (const JsonNode* reason : MembersOf(keys_.Find("exclusive"))) {
      if (Trim(reason->AsString()).empty()) reason->Refuse("needs a reason");
      adapter_.exclusive.push_back({{reason->key, reason->place}, reason->AsString()});
    }
    for (const JsonNode* bug : MembersOf(keys_.Find("known_bugs")))
      adapter_.known_bugs.push_back(Migrated(ReadBugOfCells(*bug, warnings())));
  }

  // They decide what the workload does, and so its figures.
  void RefuseOurVariables() {
    static const Regex kOurs(
        "STACKPROOF_.*|EXECUTION_TIME_SEC|STACK_DEPTH|SAMPLING_PERIOD_NS|PROFILE_SECS|WORKERS|IDLE_"
        "SEC");
    constexpr std::string_view kWhy =
        "is set by stackproof; use run_secs, max_depth or rate_hz instead";
    for (const JsonNode* variable : MembersOf(keys_.Find("env"))) {
      if (kOurs.MatchesAllOf(variable->key)) variable->Refuse(kWhy);
    }
    if (const JsonNode* passed = keys_.Find("pass_env")) {
      for (const JsonNode& variable : passed->AsArray()) {
        if (kOurs.MatchesAllOf(variable.AsString())) variable.Refuse(kWhy);
      }
    }
  }

  const JsonNode& root_;
  const KnownNames& known_;
  Adapter adapter_;
  ObjectReader keys_;
};

// Build arguments of its own choose what a variant tests. The host would run the adapter's release
// under the variant's name.
void RequireItsImage(const JsonNode& node, const Adapter& adapter, Adapter& variant) {
  RunPlan& plan = variant.base.plan;
  if (plan.build_args == adapter.base.plan.build_args) return;
  if (plan.venue == Venue::kHost && std::ranges::count(node.children, "engine", &JsonNode::key) > 0)
    node.Refuse(R"(has "build_args" of its own, which the host engine cannot apply)");
  plan.venue = Venue::kContainer;
}

// Every value keeps its own line.
JsonNode LaidOver(const JsonNode& adapter, JsonNode variant) {
  variant.AsObject();
  for (const JsonNode& inherited : adapter.children) {
    const std::string& key = inherited.key;
    if (key == "variants" || key == "names") continue;
    const auto own = std::ranges::find(variant.children, key, &JsonNode::key);
    if (own == variant.children.end()) {
      variant.children.push_back(inherited);
    } else if (key == "env" || key == "build_args" || key == "settings") {
      for (const JsonNode& member : inherited.children) {
        if (std::ranges::count(own->AsObject(), member.key, &JsonNode::key) == 0)
          own->children.push_back(member);
      }
    }
  }
  return variant;
}

}  // namespace

std::optional<Real> Adapter::RateOf(const Mode& mode) const {
  const auto found = rate_hz.find(&mode);
  return found == rate_hz.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint64_t> Adapter::DepthOf(const Mode& mode) const {
  const auto found = max_depth.find(&mode);
  return found == max_depth.end() ? std::nullopt : std::optional(found->second);
}

std::vector<CellKey> Adapter::CellKeys() const {
  std::vector<CellKey> keys(names.begin(), names.end());
  keys.insert(keys.end(), exclusive.begin(), exclusive.end());
  for (const KnownBug& bug : known_bugs) {
    Append(keys, bug.cells);
    for (const KnownBug::Failure& failure : bug.fails) Append(keys, failure.cells);
  }
  return keys;
}

bool Adapter::Has(std::string_view feature, const Mode& mode) const {
  const auto lists = [&](std::string_view word) { return std::ranges::count(features, word) > 0; };
  if (feature == "stacks") return !claims.is_call_graph;
  if (feature == "sampling") return !claims.is_tracing && claims.has_totals && mode.is_time();
  if (feature == "rate") return !claims.is_tracing && claims.has_totals && RateOf(mode);
  if (feature == "bytes") return mode.work == WorkKind::kTime || !lists("counts-only");
  if (feature == "call-sites") return lists("lines");
  return lists(feature) || (feature == "labels" && lists("spans")) ||
         (feature == "lines" && lists("leaf-lines")) ||
         (feature == "object-counts" && lists("counts-only"));
}

std::vector<Adapter> ReadAdapters(const std::string& name, const JsonNode& root,
                                  const KnownNames& known) {
  std::vector<Adapter> adapters = {AdapterReader(root, known).Read(name, "")};
  std::vector<Warning> already_refused;
  for (const JsonNode* variant : MembersOf(ObjectReader(root, already_refused).Find("variants"))) {
    const JsonNode merged = LaidOver(root, *variant);
    adapters.push_back(
        AdapterReader(merged, known).Read(name, RequireName(*variant, variant->key)));
    RequireItsImage(*variant, adapters.front(), adapters.back());
  }
  return adapters;
}

}  // namespace stackproof
