#include "analysis/capture/capture.h"

#include <iostream>
#include <memory>

#include "analysis/cli/clean_input.h"
#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/run/count_once.h"
#include "analysis/run/run_folder.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

struct CaptureArguments {
  std::string file;
  std::string output;
  std::string format;
  std::string allowed;
};

int RunCapture(const CaptureArguments& arguments) {
  const std::vector<Profile> records =
      CountOnce(PiecesOf(arguments.file, LoadValidated(arguments.file, arguments.format)));
  RefuseDamage(arguments.file, records, arguments.allowed);
  WithContext(arguments.file, [&] { RequireSamples(records); });
  PrintLosses(records);
  const std::string name = fs::path(arguments.file).filename().string();
  const CaptureSource source = {
      .file_name = name, .test_name = name, .pin_file_name = !HasDefaultProfileName(name)};
  const auto write = [&](std::ostream& out) { WriteCapture(records, source, out); };
  if (arguments.output.empty() || arguments.output == "-") {
    write(std::cout);
  } else {
    RefuseToOverwrite(arguments.output, {arguments.file});
    WriteFile(arguments.output, write);
  }
  return kExitHolds;
}

}  // namespace

Command CaptureCommand() {
  const auto arguments = std::make_shared<CaptureArguments>();
  return {
      .name = "capture",
      .description = "Write a profile out as an expectation file that it passes",
      .example = "stackproof capture profile.pprof -o captured.json",
      .options =
          {
              {"FILE", "", "The profile", &arguments->file, true},
              {"-o,--output", "PATH", "Where to write (default: stdout)", &arguments->output},
              AllowOption(arguments->allowed),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunCapture(*arguments); },
  };
}

}  // namespace stackproof
