// Prints a CI matrix: the scenarios in chunks, each with a regex for TEST_SCENARIOS.

#include <algorithm>
#include <iostream>

#include "analysis/cli/go_flags.h"
#include "analysis/cli/program.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/suite/scenario.h"

namespace stackproof {
namespace {

int ListScenarios(const std::string& pattern, int chunk_size, const std::string& folder) {
  if (chunk_size < 1) {
    std::cerr << "list-scenarios: -chunk-size must be 1 or more\n";
    return kExitBadUsage;
  }
  const Regex wanted = WithContext("-pattern", [&] { return Regex(pattern); });
  std::vector<std::string> names = ScenarioNames(folder);
  std::erase_if(names, [&](const std::string& name) { return !wanted.MatchesAllOf(name); });
  if (names.empty()) Fail("no scenario in {} matches all of \"{}\"", folder, pattern);

  const auto size = static_cast<size_t>(chunk_size);
  Json matrix = Json::array();
  for (size_t first = 0; first < names.size(); first += size) {
    const auto chunk = std::span(names).subspan(first, std::min(size, names.size() - first));
    std::vector<std::string> escaped;
    for (const std::string& name : chunk) escaped.push_back(EscapeRegex(name));
    matrix.push_back(
        {{"shard", fmt::format("{}/{}", first / size + 1, (names.size() + size - 1) / size)},
         {"regex", fmt::format("(^|/)({})$", Join(escaped, "|"))},
         {"names", Join(chunk)}});
  }
  std::cout << Serialize(matrix, -1) << '\n';
  return kExitHolds;
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  std::string pattern;
  std::string folder = "scenarios";
  int chunk_size = 3;
  return stackproof::RunGoProgram(
      {.name = "list-scenarios",
       .synopsis = "-pattern REGEX [-chunk-size N] [-scenarios-dir DIR]",
       .example = "-pattern 'python.*' -chunk-size 2",
       .flags = {{"pattern", "a regex that must match the whole name", &pattern, true},
                 {"chunk-size", "scenarios in each shard (default 3)", &chunk_size},
                 {"scenarios-dir", "the folder of scenarios (default scenarios)", &folder}}},
      argc, argv,
      [&](const auto&) { return stackproof::ListScenarios(pattern, chunk_size, folder); });
}
