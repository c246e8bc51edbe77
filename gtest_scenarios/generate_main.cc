// Writes the program of a seed into a folder, and prints the command that runs it there.

#include <iostream>

#include "analysis/cli/go_flags.h"
#include "analysis/cli/program.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/library.h"
#include "gtest_scenarios/plan/catalogue.h"

namespace stackproof {
namespace {

struct Flags {
  std::string runtime;
  std::string work = "time";
  std::string folder;
  int seed = 0;
};

int Generate(const Flags& flags) {
  const auto* work = std::ranges::find(kWorks, flags.work);
  if (work == kWorks.end() || flags.seed < 1) {
    std::cerr << "stackproof-generate: -seed must be 1 or more, and -work one of time, alloc, heap "
                 "and backtrace\n";
    return kExitBadUsage;
  }
  const Catalogue catalogue = FindCatalogue(fs::current_path());
  if (catalogue.root.empty())
    Fail(
        "the catalogue was not found; set STACKPROOF_CATALOGUE to the share/stackproof folder of "
        "an installation");
  std::vector<fs::path> places = {catalogue.scenarios_folder()};
  if (fs::is_directory("scenarios") && !IsSameFile("scenarios", places.front()))
    places.push_back(fs::absolute("scenarios"));
  const Library library = Survey(places);
  std::vector<std::string> runtimes;
  for (const std::string& runtime : library.known.runtimes) {
    const auto found = library.templates.find(library.Look(runtime + "/behaviours/generated.*"));
    if (found == library.templates.end()) continue;
    runtimes.push_back(runtime);
    if (runtime != flags.runtime) continue;
    const Language& language = found->second->language();
    const Program program = Render(OutlineOf(static_cast<uint64_t>(flags.seed), language), language,
                                   {Form::kAlone, static_cast<WorkKind>(work - kWorks.begin())});
    Save(program, flags.folder);
    std::cout << language.CommandToRun(program.file_name) << '\n';
    return kExitHolds;
  }
  Fail("cannot generate programs for \"{}\"; the supported runtimes are: {}", flags.runtime,
       Join(runtimes));
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  stackproof::Flags flags;
  return stackproof::RunGoProgram(
      {.name = "stackproof-generate",
       .synopsis = "-runtime NAME -seed N [-work time|alloc|heap|backtrace] -o DIR",
       .example = "-runtime python -seed 7 -o program",
       .flags = {{"runtime", "the language of the program", &flags.runtime, true},
                 {"seed", "the seed; the same seed always gives the same program", &flags.seed},
                 {"work", "the kind of work that each function does (default time)", &flags.work},
                 {"o", "the folder for the program and its calls.json", &flags.folder, true}}},
      argc, argv, [&](const auto&) { return stackproof::Generate(flags); });
}
