#include "gtest_scenarios/suite/scenario.h"

#include <unistd.h>

#include <ostream>

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

void Inspect(Scenario& scenario) {
  if (Exists(scenario.config_file)) {
    std::string bytes = ReadFile(scenario.config_file);
    scenario.config = WithContext(scenario.config_file.string(),
                                  [&] { return ParseScenarioConfig(std::move(bytes)); });
  }
  if (scenario.name.find("full_host") != std::string::npos) {
    scenario.config.requirements.privileged = true;
  }
  const std::string folder = scenario.folder.string();
  constexpr std::string_view kWayOut = "if it is no scenario, start its name with _";
  if (!Exists(scenario.expectation_file)) {
    Fail("{} has no expected_profile.json; {}", folder, kWayOut);
  }
  InspectFolder(scenario);
  if (!scenario.has_dockerfile && !scenario.has_run) {
    Fail("{} has neither a Dockerfile nor an executable `run`; {}", folder, kWayOut);
  }
  if (scenario.config.host_engine && !scenario.has_run) {
    Fail("{} asks for the host engine, which needs an executable `run`", folder);
  }
  // They choose what is tested, and the host would test something else under the same name.
  scenario.config.needs_container |= scenario.has_dockerfile && !scenario.config.host_engine &&
                                     !scenario.config.build_args.empty();
}

}  // namespace

void PrintTo(const Scenario& scenario, std::ostream* out) {
  *out << "scenarios/" << Printable(scenario.name);
}

void InspectFolder(Scenario& scenario) {
  scenario.has_dockerfile = Exists(scenario.dockerfile());
  if (scenario.has_dockerfile) scenario.dockerfile_facts = ReadDockerfile(scenario.dockerfile());
  std::error_code error;
  scenario.has_run = fs::is_regular_file(scenario.run_file(), error);
  if (scenario.has_run && access(scenario.run_file().c_str(), X_OK) != 0)
    Fail("{} is not executable; chmod +x it", scenario.run_file().string());
}

Scenario ReadScenarioFolder(const fs::path& folder, const fs::path& root) {
  Scenario scenario = {.name = folder.filename(),
                       .root = root,
                       .folder = folder,
                       .expectation_file = folder / kExpectationFileName,
                       .config_file = folder / kScenarioFileName};
  try {
    Inspect(scenario);
  } catch (const InputError& error) {
    scenario.defect = error.what();
  }
  return scenario;
}

}  // namespace stackproof
