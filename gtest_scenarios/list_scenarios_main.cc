// Prints a CI matrix: the scenarios in shards, each with a regex for TEST_SCENARIOS.

#include <algorithm>
#include <iostream>

#include "analysis/cli/go_flags.h"
#include "analysis/cli/program.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/discovery.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

using Shards = std::vector<std::vector<std::string>>;

struct Flags {
  std::string pattern;
  std::string exclude;
  std::string folder = "scenarios";
  int chunk_size = 3;
  int shards = 0;
};

Shards InChunks(const std::vector<Case>& scenarios, size_t size) {
  Shards shards((scenarios.size() + size - 1) / size);
  for (size_t i = 0; i < scenarios.size(); ++i)
    shards[i / size].push_back(scenarios[i].id.scenario);
  return shards;
}

int ListScenarios(const Flags& flags) {
  if (flags.chunk_size < 1 || flags.shards < 0) {
    std::cerr << "list-scenarios: -chunk-size and -shards must be 1 or more\n";
    return kExitBadUsage;
  }
  const Regex wanted = WithContext("-pattern", [&] { return Regex(flags.pattern); });
  // An adapter cannot be loaded from a relative path.
  const fs::path folder = (fs::absolute(flags.folder) / "").lexically_normal().parent_path();
  std::vector<Case> scenarios = DiscoverCases(folder, FindCatalogue(folder / ".."), "");
  std::erase_if(scenarios,
                [&](const Case& each) { return !wanted.MatchesAllOf(each.id.scenario); });
  if (scenarios.empty())
    Fail("no scenario in {} has a name that \"{}\" matches in full", flags.folder, flags.pattern);
  const Regex unwanted = WithContext("-exclude", [&] { return Regex(flags.exclude); });
  std::erase_if(scenarios, [&](const Case& each) {
    return !flags.exclude.empty() && unwanted.FoundIn(each.id.scenario);
  });
  if (scenarios.empty()) Fail("-exclude \"{}\" leaves no scenario", flags.exclude);

  const Shards shards = flags.shards > 0
                            ? BalanceShards(scenarios, static_cast<size_t>(flags.shards))
                            : InChunks(scenarios, static_cast<size_t>(flags.chunk_size));
  Json matrix = Json::array();
  for (const std::vector<std::string>& names : shards) {
    std::vector<std::string> escaped(names.size());
    std::ranges::transform(names, escaped.begin(), EscapeRegex);
    matrix.push_back({{"shard", fmt::format("{}/{}", matrix.size() + 1, shards.size())},
                      {"regex", fmt::format("(^|/)({})$", Join(escaped, "|"))},
                      {"names", Join(names)}});
  }
  std::cout << Serialize(matrix, -1) << '\n';
  return kExitHolds;
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  stackproof::Flags flags;
  return stackproof::RunGoProgram(
      {.name = "list-scenarios",
       .synopsis =
           "-pattern REGEX [-exclude REGEX] [-shards N | -chunk-size N] [-scenarios-dir DIR]",
       .example = "-pattern 'python.*' -shards 4",
       .flags =
           {{"pattern", "a regex that must match the whole name", &flags.pattern, true},
            {"exclude", "leaves out the names in which this regex is found", &flags.exclude},
            {"shards", "the most shards to make; they are balanced by time and grouped by image",
             &flags.shards},
            {"chunk-size",
             "without -shards, how many scenarios go into each shard, in order of name (default 3)",
             &flags.chunk_size},
            {"scenarios-dir", "the folder of scenarios (default scenarios)", &flags.folder}}},
      argc, argv, [&](const auto&) { return stackproof::ListScenarios(flags); });
}
