#include "gtest_scenarios/cells/behaviour.h"

#include <algorithm>

#include "analysis/expectation/parser.h"
#include "analysis/results/stored_files.h"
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

void ReadKeys(const JsonNode& root, Behaviour& behaviour) {
  Case& base = behaviour.base;
  ObjectReader keys(root, base.warnings);
  base.cores = 1;
  ReadCommonKeys(keys, base);
  ReadWorkloadKeys(keys, base);
  behaviour.condition = ReadCondition(keys);
  behaviour.workload = keys.String("workload");
  behaviour.is_paired = keys.Bool("paired").value_or(false);
  behaviour.goes_by_mode = keys.Bool("by_mode").value_or(false);
  if (const JsonNode* rounds = keys.Find("rounds")) {
    if (behaviour.is_paired) rounds->Refuse(R"(cannot go with "paired", whose work is fixed)");
    ReadRounds(*rounds, behaviour);
  }
  behaviour.learns_calls = keys.Bool("learns_calls").value_or(false);
  if (const JsonNode* seeds = keys.Find("seeds")) {
    for (const JsonNode& seed : seeds->AsArray()) behaviour.seeds.push_back(seed.AsCount());
    if (behaviour.seeds.empty()) seeds->Refuse("is empty");
  }
  if (behaviour.is_paired && behaviour.gets_calls_with_run())
    root.Refuse(R"("paired" cannot go with "seeds" or "learns_calls")");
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
}

// Whoever put one there expects it to take effect.
void RefuseFilesOfOthers(const fs::path& folder) {
  static const Regex kOfOthers(
      R"((?i)(docker|container)file(\..*)?|.*\.dockerfile|run|hook\.\w+|(scenario|profiler)\.json)");
  for (const fs::path& file : Glob(folder, "*")) {
    if (!kOfOthers.MatchesAllOf(file.filename().string())) continue;
    Fail(
        "{}: would be ignored, since a behaviour runs in each adapter's image and is started by "
        "that adapter; move it to an adapter, or make this a scenario folder",
        file.string());
  }
}

}  // namespace

Behaviour ReadBehaviour(const fs::path& folder, std::span<const fs::path> places) {
  const fs::path blocks = folder / kExpectationFileName;
  Behaviour behaviour = {.name = folder.filename(), .base = {.expectation_file = blocks}};
  RefuseFilesOfOthers(folder);
  behaviour.expectation = LoadExpectation(blocks, [&](const std::string& path, ObjectReader& part) {
    behaviour.parts[path] = ReadCondition(part);
  });
  WithContext(blocks.string(), [&] { RefuseWarnings(behaviour.expectation.warnings); });
  WithJsonFile(folder / "behaviour.json", [&](const JsonNode& root) { ReadKeys(root, behaviour); });
  std::vector<fs::path> graphs = {folder / kCallsFileName};
  for (const fs::path& place : places)
    graphs.push_back(place / "_behaviours" / behaviour.workload / kCallsFileName);
  const auto graph =
      std::ranges::find_if(graphs, [](const fs::path& file) { return fs::exists(file); });
  if (graph != graphs.end()) behaviour.calls = WithJsonFile(*graph, ReadCallGraph);
  return behaviour;
}

}  // namespace stackproof
