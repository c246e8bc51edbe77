#include "analysis/formats/validation/validate.h"

#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/run/kept_runs.h"
#include "analysis/run/run_assertions.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct ValidateOptions {
  std::vector<std::string> files;
  std::string format;
  std::string file_regex;
  bool strict = false;
};

int Validate(const ValidateOptions& options) {
  std::vector<fs::path> files;
  std::map<fs::path, RunTime> run_times;
  for (const std::string& path : options.files) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      files.emplace_back(path);
      continue;
    }
    const RunFolder folder(path);
    const std::vector<std::string> names = RequireProfiles(folder, options.file_regex);
    for (const std::string& name : names) files.push_back(folder.PathOf(name));
    run_times.merge(RunTimesOf(folder, names));
  }
  const std::vector<Finding> findings = ValidateFiles(files, options.format, run_times);
  size_t errors = 0;
  for (const Finding& finding : findings) {
    const bool is_error = finding.severity == Finding::Severity::kError;
    if (is_error) ++errors;
    std::cout << Printable(finding.file) << (is_error ? ": error: " : ": warning: ")
              << Printable(finding.message) << " [" << finding.rule << "]\n";
  }
  std::cout << Plural(files.size(), "file") << ": " << Plural(errors, "error") << ", "
            << Plural(findings.size() - errors, "warning") << '\n';
  return (options.strict ? findings.size() : errors) > 0 ? kExitDoesNotHold : kExitHolds;
}

}  // namespace

Command ValidateCommand() {
  const auto options = std::make_shared<ValidateOptions>();
  return {
      .name = "validate",
      .description = "Check profiles against their format's rules, without an expectation",
      .example = "stackproof validate --strict data/run",
      .options =
          {
              {"FILE", "",
               "Profiles or run folders; the profiles of one process are also checked for gaps",
               &options->files, true},
              {"--strict", "", "Treat warnings as failures", &options->strict},
              FileRegexOption(options->file_regex),
              FormatOption(options->format),
          },
      .run = [options] { return Validate(*options); },
  };
}

}  // namespace stackproof
