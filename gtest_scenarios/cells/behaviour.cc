#include "gtest_scenarios/cells/behaviour.h"

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "gtest_scenarios/suite/input_digest.h"

namespace stackproof {
namespace {

constexpr Real kUsualRateMargin = 20;

void ReadKeys(const JsonNode& root, Behaviour& behaviour) {
  ScenarioConfig& config = behaviour.config;
  ObjectReader keys(root, config.warnings);
  config.cores = 1;
  ReadCommonKeys(keys, config);
  ReadWorkloadKeys(keys, config);
  const JsonNode* modes = keys.Find("modes");
  behaviour.needs = keys.Strings("needs");
  behaviour.workload = keys.String("workload");
  behaviour.is_paired = keys.Bool("paired").value_or(false);
  behaviour.rate_margin = keys.Number("rate_margin").value_or(kUsualRateMargin);
  keys.WarnOfUnknownKeys();
  RefuseWarnings(config.warnings);
  if (modes == nullptr) root.Refuse("\"modes\" is missing");
  behaviour.modes = ReadModes(*modes);
  if (behaviour.workload.empty()) behaviour.workload = behaviour.name;
  if (behaviour.rate_margin <= 0 || behaviour.rate_margin >= 100)
    root.Refuse("\"rate_margin\" must be above 0 and below 100");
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
  Behaviour behaviour = {.name = folder.filename(), .folder = folder};
  RefuseFilesOfOthers(folder);
  const fs::path own = folder / "behaviour.json";
  const fs::path expectation = folder / kExpectationFileName;
  const std::string keys = ReadFile(own);
  const std::string blocks = ReadFile(expectation);
  WithContext(own.string(), [&] { ReadKeys(ParseJsonTree(keys), behaviour); });
  behaviour.expectation = WithContext(expectation.string(), [&] { return ParseJsonTree(blocks); });
  return behaviour;
}

}  // namespace stackproof
