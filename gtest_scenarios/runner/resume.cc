#include "gtest_scenarios/runner/resume.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <set>
#include <tuple>

#include "analysis/expectation/parser.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/json_output.h"
#include "gtest_scenarios/plan/input_digest.h"

namespace stackproof {
namespace {

// Scenarios borrow from each other as "../NAME", and from the folders that start with _.
void AddScenarioFiles(const Case& test, const Settings& settings, InputDigest& inputs) {
  for (const fs::path& path : test.inputs) inputs.AddFiles(path);
  const std::string script = test.plan.command.empty() ? "" : ReadFile(test.plan.command.front());
  for (const fs::path& path : Glob(settings.scenarios_folder(), "*")) {
    const std::string name = path.filename();
    std::error_code error;
    if (name.starts_with('_') || !fs::is_directory(path, error) ||
        script.find("/" + name + "/") != std::string::npos) {
      inputs.AddFiles(path);
    }
  }
}

// Known bugs decide how a run is judged, and nothing of how it goes.
std::string ReadWithoutKnownBugs(const fs::path& file) {
  std::string text = ReadFile(file);
  if (file.filename() != kAdapterFileName) return text;
  const auto keep = [](int, Json::parse_event_t event, const Json& parsed) {
    return event != Json::parse_event_t::key || parsed != "known_bugs";
  };
  const Json rest = Json::parse(text, keep, false);
  return rest.is_discarded() ? text : Serialize(rest);
}

std::string DigestOf(const Case& test, const Settings& settings, const Engine& engine,
                     const Image& image, InputDigest::Reader read) {
  InputDigest inputs("/", read);
  inputs.Add(fmt::format("{} {} {} {}", STACKPROOF_VERSION, image.id, engine.kernel(),
                         settings.network_host));
  AddScenarioFiles(test, settings, inputs);
  const RunPlan plan = Completed(test.plan, test, settings);
  inputs.Add(fmt::format("{} {}", plan.env, plan.secret_env));
  for (const uint64_t seed : SeedsOf(test, settings)) inputs.Add(std::to_string(seed));
  if (image.id.empty()) {
    inputs.Add(GetEnv("PATH"));
    const Requirements& needs = plan.requirements;
    for (const auto* programs : {&needs.programs, &needs.host_programs}) {
      for (const std::string& name : *programs) inputs.AddFiles(FindProgram(name).value_or(""));
    }
  }
  return inputs.Hex();
}

}  // namespace

Inputs InputsOf(const Case& test, const Settings& settings, const Engine& engine,
                const Image& image) {
  return {.of_run = DigestOf(test, settings, engine, image, ReadWithoutKnownBugs),
          .of_verdict = DigestOf(test, settings, engine, image, ReadFile)};
}

bool KnowsInputs(const Batch& batch) {
  return batch.engine.uses_images() || !batch.test.has_unknown_inputs;
}

Json FactsOfRun(const fs::path& folder) {
  Json facts = Json::parse(std::ifstream(folder / kRunFileName), nullptr, false);
  return facts.is_object() ? facts : Json::object();
}

bool WasMadeFor(Json facts, const Batch& batch) {
  return facts["run_inputs"] == batch.inputs.of_run && facts["kind"] == std::string(batch.kind);
}

std::vector<fs::path> TakeKeptRuns(const Batch& batch, size_t most) {
  struct Run {
    std::string batch;
    fs::file_time_type written;  // A folder's name has only the second.
    fs::path folder;
    bool has_ended = false;
  };
  std::vector<Run> runs;
  for (const fs::path& folder : Glob(batch.settings.data_folder(), "*")) {
    if (most == 0 || !folder.filename().string().starts_with(batch.test.id.scenario + "-"))
      continue;
    Json facts = FactsOfRun(folder);
    if (!WasMadeFor(facts, batch)) continue;
    const Json ending = facts["ending"];
    runs.push_back({facts["batch"].dump(), fs::last_write_time(folder / kRunFileName), folder,
                    ending != "interrupted" && ending != "unfinished" && ending != "engine_error"});
  }
  std::ranges::sort(runs, std::greater(),
                    [](const Run& run) { return std::tie(run.batch, run.written, run.folder); });
  std::vector<fs::path> kept;
  for (const Run& run : runs) {
    // The scoreboard shows the latest run, so an earlier one cannot make up for it.
    if (kept.size() == most || (most == 1 && !run.has_ended)) break;
    if (run.has_ended && TakeRun(run.folder)) kept.push_back(run.folder);
  }
  return kept;
}

EarlierRuns PooledWith(const fs::path& kept) {
  const fs::path file = kept / kExpectationFileName;
  return fs::exists(file) ? LoadExpectation(file).earlier_runs : EarlierRuns();
}

bool TakeRun(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> taken;
  const std::scoped_lock lock(mutex);
  return taken.insert(folder).second;
}

}  // namespace stackproof
