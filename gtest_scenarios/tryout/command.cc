#include "analysis/cli/command.h"

#include <algorithm>
#include <iostream>
#include <memory>

#include "analysis/cli/program.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/temp_folder.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/tryout/comparison.h"

namespace stackproof {
namespace {

constexpr size_t kMostRuns = 100;

struct TryArguments {
  TryoutOptions options;
  std::string page = "stackproof-try.html";
  std::string keep;
};

// Before the runs, which may take long.
void CheckArguments(const TryArguments& arguments) {
  if (arguments.options.command.empty()) Fail("the command is missing; it goes after --");
  if (arguments.options.runs < 2 || arguments.options.runs > kMostRuns)
    Fail("--runs must be from 2 to {}", kMostRuns);
  const fs::path page = fs::absolute(arguments.page);
  if (!fs::is_directory(page.parent_path())) Fail("{}: its folder does not exist", arguments.page);
  if (fs::exists(page) && !FileStartsWith(page, kPageOpening))
    Fail(
        "{}: stackproof did not write this file and will not replace it; choose another path with "
        "-o",
        arguments.page);
  if (!arguments.keep.empty() && fs::exists(arguments.keep) && !fs::is_empty(arguments.keep))
    Fail(
        "{}: this folder is not empty, so its files could be mistaken for results; give --keep a "
        "new or empty folder",
        arguments.keep);
}

int Compare(TryArguments arguments) {
  const TempFolder scratch;
  arguments.options.folder = arguments.keep.empty() ? scratch.path() : fs::absolute(arguments.keep);
  const Tryout tryout = RunTryout(arguments.options);
  std::cout << TryoutText(tryout);
  const auto has_reading = [](const TriedProfiler& tried) { return tried.reading.has_value(); };
  if (std::ranges::any_of(tryout.profilers, has_reading)) {
    WriteTryoutPage(tryout, arguments.page);
    std::cout << "The flame graphs and each fault's cause are in " << arguments.page << '\n';
  }
  return std::ranges::all_of(tryout.profilers, has_reading) ? kExitHolds : kExitCannotTell;
}

int RunTry(const TryArguments& arguments) {
  CheckArguments(arguments);
  const InterruptScope interrupts;
  return Compare(arguments);
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the program's main file declares it.
Command TryCommand() {
  const auto arguments = std::make_shared<TryArguments>();
  TryoutOptions& options = arguments->options;
  return {
      .name = "try",
      .description = "Run the command after -- under several profilers, and compare them",
      .example = "stackproof try --profilers pyspy,pyinstrument,austin -- python app.py",
      .options =
          {
              {"--profilers", "LIST",
               "A comma-separated list of adapters, each as NAME or NAME:MODE", &options.profilers,
               true},
              {"--runs", "N",
               "How many runs to make under each profiler, to measure its cost (default 3)",
               &options.runs},
              {"--learn-calls", "", "Trace a Python program once, and look for impossible stacks",
               &options.learns_calls},
              {"-o,--output", "PATH", "The page to write (default stackproof-try.html)",
               &arguments->page},
              {"--keep", "DIR", "Keep each run's profiles and output in this new folder",
               &arguments->keep},
          },
      .run = [arguments] { return RunTry(*arguments); },
      .rest = &options.command,
  };
}

}  // namespace stackproof
