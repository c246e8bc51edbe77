#include "analysis/expectation/lint.h"

#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/call_graph.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/text.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// A call graph lies in a run's folder, but is often kept beside the expectation and copied there.
void ReadCallGraphsBeside(const Expectation& expectation) {
  for (const Block& block : expectation.blocks) {
    const auto* calls = FirstOf<PossibleStacks>(block.assertions);
    if (calls == nullptr) continue;
    const fs::path file = fs::path(expectation.path).parent_path() / calls->file;
    if (fs::is_regular_file(file)) WithJsonFile(file, ReadCallGraph);
  }
}

int RunLint(const std::vector<std::string>& files) {
  size_t findings = 0;
  bool has_errors = false;
  for (const std::string& file : files) {
    try {
      Expectation expectation = LoadExpectation(file);
      LoadKnownBugs(expectation);
      ReadCallGraphsBeside(expectation);
      for (const Warning& finding : Lint(expectation)) {
        std::cout << DescribeWarning(file, finding) << '\n';
        ++findings;
      }
    } catch (const InputError& error) {
      std::cerr << "stackproof: " << Printable(error.what()) << '\n';
      has_errors = true;
    }
  }
  if (has_errors) return kExitBadUsage;
  std::cout << Plural(findings, "finding") << " in " << Plural(files.size(), "file") << '\n';
  return findings == 0 ? kExitHolds : kExitDoesNotHold;
}

}  // namespace

Command LintCommand() {
  const auto files = std::make_shared<std::vector<std::string>>();
  return {
      .name = "lint",
      .description =
          "Find assertions that can never fail, can never pass, or have too wide a margin",
      .example = "stackproof lint scenarios/*/expected_profile.json",
      .options = {{"FILE", "", "Expectation files", files.get(), true}},
      .run = [files] { return RunLint(*files); },
  };
}

}  // namespace stackproof
