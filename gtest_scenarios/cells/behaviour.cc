#include "gtest_scenarios/cells/behaviour.h"

#include <unistd.h>

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/suite/config.h"

namespace stackproof {
namespace {

constexpr Real kUsualRateMargin = 20;

Condition ReadCondition(ObjectReader& keys) {
  const JsonNode* modes = keys.Find("modes");
  return {modes == nullptr ? std::vector<const Mode*>() : ReadModes(*modes), keys.Strings("needs")};
}

// `prefix` keeps the paths of an included file's parts apart from the behaviour's own.
Expectation LoadParts(const fs::path& file, const std::string& prefix, Behaviour& behaviour) {
  Expectation expectation = LoadExpectation(file, [&](const std::string& path, ObjectReader& part) {
    Condition& condition = behaviour.parts[prefix + path] = ReadCondition(part);
    condition.runtimes = part.Strings("runtimes");
  });
  WithContext(file.string(), [&] { RefuseWarnings(expectation.warnings); });
  for (RunAssertion& assertion : expectation.assertions)
    std::visit([&](auto& one) { one.place.path.insert(0, prefix); }, assertion);
  for (Block& block : expectation.blocks) {
    block.place.path.insert(0, prefix);
    for (Entry& entry : block.entries) entry.place.path.insert(0, prefix);
  }
  return expectation;
}

// The first that exists, or nothing.
fs::path FindInBehaviours(std::span<const fs::path> places, const fs::path& file) {
  for (const fs::path& place : places) {
    if (fs::exists(place / "_behaviours" / file)) return place / "_behaviours" / file;
  }
  return {};
}

// Gives the folder. Its blocks come last.
fs::path Include(const JsonNode& name, std::span<const fs::path> places, Behaviour& behaviour) {
  const fs::path file = FindInBehaviours(places, fs::path(name.AsString()) / kExpectationFileName);
  if (file.empty() || name.AsString() == behaviour.name)
    name.Refuse(fmt::format("must name another folder of _behaviours that has an {}",
                            kExpectationFileName));
  Expectation included = LoadParts(file, name.AsString() + ": ", behaviour);
  Expectation& own = behaviour.expectation;
  if (own.path.empty()) behaviour.base.expectation_file = own.path = included.path;
  const bool has_brief_profiles = own.adapt.has_brief_profiles || included.adapt.has_brief_profiles;
  if (own.adapt.root.empty()) own.adapt = included.adapt;
  own.adapt.has_brief_profiles = has_brief_profiles;
  Append(own.blocks, included.blocks);
  Append(own.assertions, included.assertions);
  own.audit_waivers.merge(included.audit_waivers);
  return file.parent_path();
}

void ReadPackages(const JsonNode& node, Behaviour& behaviour) {
  static const Regex kPackage(R"([\w@][^\x00-\x1f]*)");
  for (const JsonNode* runtime : node.Members()) {
    for (const JsonNode& package : runtime->AsArray()) {
      if (!kPackage.MatchesAllOf(package.AsString())) package.Refuse("is not a valid package name");
    }
    behaviour.packages[runtime->key] = runtime->AsStrings();
  }
}

void ReadWorkload(const JsonNode& node, Behaviour& behaviour) {
  if (node.kind != JsonNode::Kind::kObject) {
    behaviour.workload = node.AsString();
    return;
  }
  for (const JsonNode* member : node.Members())
    behaviour.other_workloads[&ReadMode(*member, member->key)] = member->AsString();
}

void ReadRounds(const JsonNode& node, Behaviour& behaviour) {
  const auto read = [](const JsonNode& word) {
    constexpr std::array kAll = {Rounds::kWorkload, Rounds::kParts, Rounds::kRuns};
    return kAll.at(RequireKnown(word, word.AsString(), "word", {"workload", "parts", "runs"}));
  };
  if (node.kind != JsonNode::Kind::kObject) {
    for (const Mode* mode : behaviour.condition.modes) behaviour.rounds[mode] = read(node);
    return;
  }
  for (const JsonNode* member : node.Members())
    behaviour.rounds[&ReadMode(*member, member->key)] = read(*member);
}

// Gives the folder that it includes, if any.
fs::path ReadKeys(const JsonNode& root, std::span<const fs::path> places, Behaviour& behaviour) {
  Case& base = behaviour.base;
  ObjectReader keys(root, base.warnings);
  const JsonNode* includes = keys.Find("includes");
  fs::path included = includes == nullptr ? fs::path() : Include(*includes, places, behaviour);
  base.cores = 1;
  ReadCommonKeys(keys, base);
  ReadWorkloadKeys(keys, base);
  behaviour.condition = ReadCondition(keys);
  if (const JsonNode* workload = keys.Find("workload")) ReadWorkload(*workload, behaviour);
  behaviour.is_paired = keys.Bool("paired").value_or(false);
  if (const JsonNode* modes = keys.Find("spends")) behaviour.spending_modes = ReadModes(*modes);
  behaviour.is_quick = keys.Bool("quick").value_or(false);
  behaviour.has_control = keys.Bool("control").value_or(false);
  if (behaviour.is_paired && behaviour.has_control)
    root.Refuse(
        R"("control" cannot be used with "paired", which already runs without the profiler)");
  if (const JsonNode* packages = keys.Find("packages")) ReadPackages(*packages, behaviour);
  behaviour.can_do_without_packages = keys.Bool("optional_packages").value_or(false);
  behaviour.goes_by_mode = keys.Bool("by_mode").value_or(false);
  if (const JsonNode* rounds = keys.Find("rounds")) {
    if (behaviour.is_paired)
      rounds->Refuse(R"(cannot be used with "paired", whose amount of work is fixed)");
    ReadRounds(*rounds, behaviour);
  }
  behaviour.learns_calls = keys.Bool("learns_calls").value_or(false);
  if (const JsonNode* seeds = keys.Find("seeds")) {
    for (const JsonNode& seed : seeds->AsArray()) behaviour.seeds.push_back(seed.AsCount());
    if (behaviour.seeds.empty()) seeds->Refuse("is empty");
  }
  if (behaviour.is_paired && behaviour.gets_calls_with_run())
    root.Refuse(R"("paired" cannot be used with "seeds" or "learns_calls")");
  if (behaviour.has_control && !behaviour.seeds.empty())
    root.Refuse(R"("control" cannot be used with "seeds")");
  behaviour.rate_margin = keys.Number("rate_margin");
  const JsonNode* rate_of = keys.Find("rate_of");
  if (rate_of != nullptr && !behaviour.rate_margin) behaviour.rate_margin = kUsualRateMargin;
  behaviour.rate_of = rate_of == nullptr ? "total" : rate_of->AsString();
  keys.Find("design");  // The workloads are tested against it.
  keys.WarnOfUnknownKeys();
  RefuseWarnings(base.warnings);
  if (behaviour.condition.modes.empty()) root.Refuse("\"modes\" is missing");
  if (behaviour.workload.empty()) behaviour.workload = behaviour.name;
  if (behaviour.rate_margin && (behaviour.rate_margin <= 0 || behaviour.rate_margin >= 100))
    root.Refuse("\"rate_margin\" must be above 0 and below 100");
  if (rate_of != nullptr)
    RequireKnown(*rate_of, behaviour.rate_of, "entry", IdsOf(behaviour.expectation));
  return included;
}

// Whoever put one there expects it to take effect.
void RefuseFilesOfOthers(const fs::path& folder) {
  static const Regex kOfOthers(
      R"((?i)(docker|container)file(\..*)?|.*\.dockerfile|run|hook\.\w+|(scenario|profiler)\.json)");
  for (const fs::path& file : Glob(folder, "*")) {
    if (!kOfOthers.MatchesAllOf(file.filename().string())) continue;
    Fail(
        "{}: this file would be ignored, because a behaviour runs in each adapter's image and is "
        "started by "
        "that adapter; move it to an adapter, or make this a scenario folder",
        file.string());
  }
}

}  // namespace

Behaviour ReadBehaviour(const fs::path& folder, std::span<const fs::path> places) {
  const fs::path blocks = folder / kExpectationFileName;
  Behaviour behaviour = {.name = folder.filename(), .base = {.expectation_file = blocks}};
  RefuseFilesOfOthers(folder);
  if (fs::exists(blocks)) behaviour.expectation = LoadParts(blocks, "", behaviour);
  const fs::path included = WithJsonFile(folder / "behaviour.json", [&](const JsonNode& root) {
    return ReadKeys(root, places, behaviour);
  });
  if (behaviour.expectation.path.empty()) Fail("{}: no such file", blocks.string());
  for (const fs::path& graph :
       {folder / kCallsFileName,
        FindInBehaviours(places, fs::path(behaviour.workload) / kCallsFileName),
        included.empty() ? included : included / kCallsFileName}) {
    if (!behaviour.calls && fs::exists(graph)) behaviour.calls = WithJsonFile(graph, ReadCallGraph);
  }
  for (const fs::path& place : {folder, included}) {
    const fs::path driver = place / "driver";
    if (place.empty() || !fs::exists(driver)) continue;
    if (access(driver.c_str(), X_OK) != 0) Fail("{}: is not executable", driver.string());
    behaviour.base.plan.path_env.try_emplace("STACKPROOF_DRIVER", driver);
  }
  return behaviour;
}

}  // namespace stackproof
