#include "gtest_scenarios/suite/discovery.h"

#include <algorithm>
#include <set>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/test_name.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/crossing.h"
#include "gtest_scenarios/suite/folders.h"

namespace stackproof {
namespace {

std::string TestNameFor(const std::string& name, std::set<std::string>& taken) {
  const std::string plain = PlainTestName(name);
  if (plain == name) return name;
  std::string unique = plain;
  for (int n = 2; !taken.insert(unique).second; ++n) unique = fmt::format("{}_{}", plain, n);
  return unique;
}

// Suites keep such a folder as an index of other scenarios.
bool HoldsOnlyAReadme(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  return entries != fs::directory_iterator() &&
         std::all_of(entries, {}, [](const fs::directory_entry& entry) {
           return ToLower(entry.path().stem().string()) == "readme";
         });
}

}  // namespace

std::vector<Scenario> DiscoverScenarios(const fs::path& scenarios_folder,
                                        const Catalogue& catalogue, const std::string& regex) {
  std::error_code error;
  if (!fs::is_directory(scenarios_folder, error))
    Fail("{}: cannot list: {}", scenarios_folder.string(),
         error ? error.message() : "Not a directory");
  std::vector<std::string> names = FolderNames(scenarios_folder);
  std::erase_if(names,
                [&](const std::string& name) { return HoldsOnlyAReadme(scenarios_folder / name); });
  std::map<std::string, Scenario> cells =
      FindCells(scenarios_folder, catalogue, {names.begin(), names.end()});
  for (const auto& [name, cell] : cells) names.push_back(name);
  if (names.empty())
    Fail("{} has no scenario folders, and no adapter in _profilers", scenarios_folder.string());
  std::ranges::sort(names);

  std::set<std::string> taken(names.begin(), names.end());
  const Regex selection(regex);
  std::vector<Scenario> scenarios;
  for (const std::string& name : names) {
    // Named before it is selected, so that a test's name does not depend on the selection.
    std::string test_name = TestNameFor(name, taken);
    if (!selection.FoundIn("scenarios/" + name)) continue;
    scenarios.push_back(cells.contains(name) ? std::move(cells.at(name))
                                             : ReadScenarioFolder(scenarios_folder / name,
                                                                  scenarios_folder.parent_path()));
    scenarios.back().test_name = std::move(test_name);
  }
  if (scenarios.empty()) {
    Fail("TEST_SCENARIOS=\"{}\" selects none of the scenarios in {}: {}", regex,
         scenarios_folder.string(), Join(names));
  }
  return scenarios;
}

}  // namespace stackproof
