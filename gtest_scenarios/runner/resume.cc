#include "gtest_scenarios/runner/resume.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <set>

#include "analysis/results/stored_files.h"
#include "analysis/support/json_output.h"
#include "gtest_scenarios/suite/input_digest.h"
#include "gtest_scenarios/suite/machine.h"

namespace stackproof {
namespace {

// False if it was taken before.
bool Take(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> taken;
  const std::scoped_lock lock(mutex);
  return taken.insert(folder).second;
}

// Scenarios borrow from each other as "../NAME", and from the folders that start with _.
void AddScenarioFiles(const Scenario& scenario, const Settings& settings, InputDigest& inputs) {
  inputs.AddFiles(scenario.folder);
  if (scenario.cell) {
    for (const fs::path& place :
         {settings.catalogue.scenarios_folder(), settings.scenarios_folder()}) {
      for (const char* name : {"_workloads", "_behaviours"}) inputs.AddFiles(place / name);
    }
    // It may start a helper in another adapter's folder.
    inputs.AddFiles(scenario.folder.parent_path());
  }
  const std::string script =
      scenario.has_run && !scenario.cell ? ReadFile(scenario.run_file()) : "";
  for (const fs::path& path : Glob(settings.scenarios_folder(), "*")) {
    const std::string name = path.filename();
    std::error_code error;
    if (name.starts_with('_') || !fs::is_directory(path, error) ||
        script.find("/" + name + "/") != std::string::npos) {
      inputs.AddFiles(path);
    }
  }
}

}  // namespace

std::string InputsOfRun(const Scenario& scenario, const Settings& settings, const Image& image,
                        const std::map<std::string, std::string>& env, std::string_view test) {
  InputDigest inputs;
  inputs.Add(fmt::format("{} {} {} {}", test, image.id, KernelRelease(), settings.network_host));
  AddScenarioFiles(scenario, settings, inputs);
  for (const auto& [name, value] : env) inputs.Add(fmt::format("{}={}", name, value));
  if (image.id.empty()) {
    inputs.Add(GetEnv("PATH"));
    const Requirements& needs = scenario.config.requirements;
    for (const auto* programs : {&needs.programs, &needs.host_programs}) {
      for (const std::string& name : *programs) inputs.AddFiles(FindProgram(name).value_or(""));
    }
  }
  return inputs.Hex();
}

std::vector<fs::path> TakeKeptRuns(const Scenario& scenario, const Settings& settings,
                                   const std::string& inputs, size_t most) {
  std::vector<fs::path> folders = Glob(settings.data_folder(), "*");
  std::ranges::sort(folders, std::greater());
  std::vector<fs::path> kept;
  for (const fs::path& folder : folders) {
    if (kept.size() == most || !folder.filename().string().starts_with(scenario.name + "-"))
      continue;
    Json facts = Json::parse(std::ifstream(folder / kRunFileName), nullptr, false);
    if (!facts.is_object() || facts["inputs"] != inputs) continue;
    const bool has_ended = facts["ending"] != "interrupted" && facts["ending"] != "unfinished" &&
                           facts["ending"] != "engine_error";
    // The scoreboard shows the latest run, so an earlier one cannot make up for it.
    if (!has_ended && most == 1) break;
    if (has_ended && Take(folder)) kept.push_back(folder);
  }
  return kept;
}

void NoteOwnRun(const fs::path& folder) { Take(folder); }

}  // namespace stackproof
