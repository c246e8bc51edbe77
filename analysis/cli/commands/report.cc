#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/report/html/page.h"
#include "analysis/run/run_folder.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct ReportArguments {
  std::vector<std::string> inputs;
  std::string output;
};

int RunReport(const ReportArguments& arguments) {
  std::vector<fs::path> pages;
  for (const fs::path input : arguments.inputs) {
    std::error_code error;
    const bool is_folder = fs::is_directory(input, error);
    if (is_folder) RefuseToOverwrite(arguments.output, RunFolder(input).Paths());
    pages.push_back(is_folder ? input / kPageFileName : input);
  }
  RefuseToOverwrite(arguments.output, pages);
  const bool passed = CombinePages(pages, arguments.output);
  std::cout << "report: " << Printable(arguments.output) << '\n';
  return passed ? kExitHolds : kExitDoesNotHold;
}

}  // namespace

Command ReportCommand() {
  const auto arguments = std::make_shared<ReportArguments>();
  return {
      .name = "report",
      .description = "Join HTML reports into one for a suite; exits 1 if any shows a failure",
      .example = "stackproof report data/python_*/ -o suite.html",
      .options =
          {
              {"INPUT", "PATH", "Reports, or run folders that have one", &arguments->inputs, true},
              {"-o,--output", "PATH", "The page to write", &arguments->output, true},
          },
      .run = [arguments] { return RunReport(*arguments); },
  };
}

}  // namespace stackproof
