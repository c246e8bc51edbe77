#include "gtest_scenarios/suite/scenario.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <ostream>
#include <set>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

void Inspect(Scenario& scenario) {
  scenario.has_dockerfile = Exists(scenario.dockerfile());
  std::error_code error;
  const bool has_run_file = fs::is_regular_file(scenario.run_file(), error);
  scenario.has_run = has_run_file && access(scenario.run_file().c_str(), X_OK) == 0;
  if (Exists(scenario.config_file())) {
    std::string bytes = ReadFile(scenario.config_file());
    scenario.config = WithContext(scenario.config_file().string(),
                                  [&] { return ParseScenarioConfig(std::move(bytes)); });
  }
  if (scenario.has_dockerfile) scenario.dockerfile_facts = ReadDockerfile(scenario.dockerfile());
  if (scenario.name.find("full_host") != std::string::npos) {
    scenario.config.requirements.privileged = true;
  }
  const std::string folder = scenario.folder.string();
  constexpr std::string_view kWayOut = "if it is no scenario, start its name with _";
  if (!Exists(scenario.expectation_file())) {
    Fail("{} has no expected_profile.json; {}", folder, kWayOut);
  }
  if (has_run_file && !scenario.has_run) Fail("{}/run is not executable; chmod +x it", folder);
  if (!scenario.has_dockerfile && !scenario.has_run) {
    Fail("{} has neither a Dockerfile nor an executable `run`; {}", folder, kWayOut);
  }
  if (scenario.config.host_engine && !scenario.has_run) {
    Fail("{} asks for the host engine, which needs an executable `run`", folder);
  }
}

// A "-" starts a negative filter, and ":", "*" and "?" mean something there too. GoogleTest
// would quietly leave out a name that starts with DISABLED_.
std::string TestNameFor(const std::string& name, std::set<std::string>& taken) {
  std::string plain = name;
  for (char& c : plain) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.') c = '_';
  }
  if (plain.starts_with("DISABLED_")) plain = "disabled" + plain.substr(plain.find('_'));
  if (plain == name) return name;
  std::string unique = plain;
  for (int n = 2; !taken.insert(unique).second; ++n) unique = fmt::format("{}_{}", plain, n);
  return unique;
}

}  // namespace

void PrintTo(const Scenario& scenario, std::ostream* out) {
  *out << "scenarios/" << Printable(scenario.name);
}

std::vector<std::string> ScenarioNames(const fs::path& scenarios_folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(scenarios_folder, error), end; !error && it != end;
       it.increment(error)) {
    const std::string name = it->path().filename().string();
    std::error_code ignored;
    const bool is_broken_link = it->is_symlink(ignored) && !it->exists(ignored);
    if (name.starts_with('_') || name.starts_with('.')) continue;
    if (it->is_directory(ignored) || is_broken_link) names.push_back(name);
  }
  if (error) Fail("{}: cannot list: {}", scenarios_folder.string(), error.message());
  std::ranges::sort(names);
  return names;
}

std::vector<Scenario> DiscoverScenarios(const fs::path& scenarios_folder,
                                        const std::string& regex) {
  const std::vector<std::string> names = ScenarioNames(scenarios_folder);
  std::set<std::string> taken(names.begin(), names.end());
  const Regex selection(regex);
  std::vector<Scenario> scenarios;
  for (const std::string& name : names) {
    // Named before it is selected, so that a test's name does not depend on the selection.
    Scenario scenario = {
        .name = name, .test_name = TestNameFor(name, taken), .folder = scenarios_folder / name};
    if (!selection.FoundIn("scenarios/" + name)) continue;
    try {
      Inspect(scenario);
    } catch (const InputError& error) {
      scenario.defect = error.what();
    }
    scenarios.push_back(std::move(scenario));
  }
  if (names.empty()) Fail("{} has no scenario folders", scenarios_folder.string());
  if (scenarios.empty()) {
    Fail("TEST_SCENARIOS=\"{}\" selects none of the scenarios in {}: {}", regex,
         scenarios_folder.string(), Join(names));
  }
  return scenarios;
}

}  // namespace stackproof
