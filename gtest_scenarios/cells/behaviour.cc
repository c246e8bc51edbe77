#include "gtest_scenarios/cells/behaviour.h"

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

void ReadKeys(const JsonNode& root, Behaviour& behaviour) {
  Case& base = behaviour.base;
  ObjectReader keys(root, base.warnings);
  base.cores = 1;
  ReadCommonKeys(keys, base);
  ReadWorkloadKeys(keys, base);
  behaviour.condition = ReadCondition(keys);
  behaviour.workload = keys.String("workload");
  behaviour.is_paired = keys.Bool("paired").value_or(false);
  behaviour.rate_margin = keys.Number("rate_margin").value_or(kUsualRateMargin);
  const JsonNode* rate_of = keys.Find("rate_of");
  behaviour.rate_of = rate_of == nullptr ? "total" : rate_of->AsString();
  keys.Find("design");  // The workloads are tested against it.
  keys.WarnOfUnknownKeys();
  RefuseWarnings(base.warnings);
  if (behaviour.condition.modes.empty()) root.Refuse("\"modes\" is missing");
  if (behaviour.workload.empty()) behaviour.workload = behaviour.name;
  if (behaviour.rate_margin <= 0 || behaviour.rate_margin >= 100)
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

Behaviour ReadBehaviour(const fs::path& folder) {
  const fs::path blocks = folder / kExpectationFileName;
  Behaviour behaviour = {.name = folder.filename(), .base = {.expectation_file = blocks}};
  RefuseFilesOfOthers(folder);
  behaviour.expectation = LoadExpectation(blocks, [&](const std::string& path, ObjectReader& part) {
    behaviour.parts[path] = ReadCondition(part);
  });
  WithContext(blocks.string(), [&] { RefuseWarnings(behaviour.expectation.warnings); });
  WithJsonFile(folder / "behaviour.json", [&](const JsonNode& root) { ReadKeys(root, behaviour); });
  return behaviour;
}

}  // namespace stackproof
