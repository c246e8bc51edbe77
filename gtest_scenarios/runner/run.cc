#include "gtest_scenarios/runner/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/support/parallel.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/paired/overhead_runs.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/resume.h"
#include "gtest_scenarios/suite/machine.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

RunRecord RunAnew(const Scenario& scenario, const Batch& batch) {
  try {
    const fs::path folder = MakeRunFolder(scenario.name, batch.settings);
    NoteOwnRun(folder);
    Say(fmt::format("running {} on {}, into {}", scenario.name, batch.engine.name(),
                    folder.string()));
    return (IsPaired(scenario) ? RunPairs : RunInto)(folder, scenario, batch);
  } catch (const std::exception& error) {
    return {.failure = Printable(error.what())};
  }
}

// The cores of each run that goes on at one time.
std::vector<Cores> Lanes(const Scenario& scenario, const Settings& settings, size_t runs) {
  const ScenarioConfig& config = scenario.config;
  const Cores all = OwnCores();
  const std::optional<uint64_t> declared = CoresOf(scenario, settings);
  const uint64_t each = std::max<uint64_t>(declared.value_or(config.requirements.cpus), 1);
  const uint64_t fitting = MustRunAlone(scenario, settings) ? 1 : UsableCpus() / each;
  std::vector<Cores> lanes(std::clamp<uint64_t>(fitting, 1, runs), all);
  for (size_t i = 0; lanes.size() > 1 && declared.value_or(0) > 0 && i < lanes.size(); ++i) {
    const auto own = std::span(all).subspan(i * each, each);
    lanes[i].assign(own.begin(), own.end());
  }
  return lanes;
}

}  // namespace

std::vector<RunRecord> RunScenario(const Scenario& scenario, const Settings& settings,
                                   const Engine& engine, const Image& image, std::string_view test,
                                   size_t count) {
  const std::string inputs =
      InputsOfRun(scenario, settings, image, EnvironmentOf(scenario, settings), test);
  // On the host, nothing tells whether the files that build flags point to have changed.
  const bool knows_inputs =
      engine.uses_images() || !scenario.cell || scenario.cell->adapter().build_flags.empty();
  std::vector<RunRecord> records;
  for (const fs::path& kept :
       TakeKeptRuns(scenario, settings, inputs, settings.resume && knows_inputs ? count : 0)) {
    Say("not run again, since it has a result for its present inputs: " + kept.string());
    records.push_back({.folder = kept, .has_pairs = IsPaired(scenario)});
  }
  if (records.size() == count) return records;
  const std::vector<Cores> lanes = Lanes(scenario, settings, count - records.size());
  if (count > 1)
    Say(fmt::format("{}, {} at a time", Plural(count - records.size(), "run"), lanes.size()));

  const Batch batch = {settings, engine, image, inputs};
  const size_t resumed = records.size();
  const Cores all = OwnCores();
  records.resize(count, {.failure = "not run, because of an interrupt"});
  ParallelFor(count - resumed, lanes.size(), [&](size_t run, size_t lane) {
    MoveTo(lanes[lane]);
    if (!IsInterrupted()) records[resumed + run] = RunAnew(scenario, batch);
  });
  MoveTo(all);
  return records;
}

}  // namespace stackproof
