#include "analysis/formats/dump.h"

#include <iostream>
#include <memory>

#include "analysis/cli/clean_input.h"
#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/formats/load.h"
#include "analysis/profile/rewrite.h"
#include "analysis/run/analyze.h"
#include "analysis/run/count_once.h"
#include "analysis/run/kept_runs.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/symbols/binaries.h"

namespace stackproof {
namespace {

struct DumpOptions {
  std::string file;
  std::string format;
  std::string type;
  std::string binaries;
  std::string file_regex;
  std::string allowed;
  bool lines = false;
  bool json = false;
  bool folded = false;
  size_t samples = 5;
};

std::vector<Piece> Load(const DumpOptions& options) {
  std::error_code error;
  if (!fs::is_directory(options.file, error)) {
    std::vector<Profile> records = options.folded ? LoadValidated(options.file, options.format)
                                                  : LoadRecords(options.file, options.format);
    if (!options.binaries.empty()) {
      const Binaries binaries(options.binaries);
      for (Profile& record : records) record = binaries.Symbolize(record);
    }
    return PiecesOf(options.file, std::move(records));
  }
  const RunFolder folder(options.file, options.format, options.binaries);
  const LoadedFiles files = LoadFiles(folder, RequireProfiles(folder, options.file_regex));
  if (files.empty()) Fail("{}: the selected files are not profiles", options.file);
  for (const auto& [name, records] : files) std::cerr << "read " << Printable(name) << '\n';
  return PiecesOf(files);
}

int Dump(const DumpOptions& options) {
  if (options.json && options.folded) Fail("give either --json or --folded");
  if (!options.type.empty() && !options.folded) Fail("--type goes with --folded");
  if (options.json && options.lines)
    Fail("--lines cannot be used with --json, which shows no stacks");
  if (!options.allowed.empty() && !options.folded) Fail("--allow goes with --folded");
  std::vector<Profile> records =
      CountOnce(Load(options), options.folded ? std::optional(options.type) : std::nullopt);
  if (options.folded) {
    RefuseDamage(options.file, records, options.allowed);
    PrintLosses(records);
  }
  Profile profile = MergeRecords(std::move(records));
  if (options.json) {
    DumpJson(profile, std::cout);
  } else if (options.folded) {
    WithContext(options.file, [&] {
      const TypeChoice type =
          options.type.empty() ? DefaultType(profile) : RequireType(profile, options.type);
      DumpFolded(std::move(profile), type, std::cout, options.lines);
    });
  } else {
    std::cout << "== " << Printable(options.file) << " ==\n";
    DumpText(profile, options.samples, std::cout, options.lines);
  }
  return kExitHolds;
}

}  // namespace

Command DumpCommand() {
  const auto options = std::make_shared<DumpOptions>();
  return {
      .name = "dump",
      .description = "Show a profile's types, totals, labels and stacks",
      .example = "stackproof dump --folded --type cpu-time profile.pprof",
      .options =
          {
              {"FILE", "", "The profile, or a run's folder, whose profiles are added up",
               &options->file, true},
              {"--json", "", "Print each type's totals as JSON", &options->json},
              {"--folded", "", "Print \"root;child;leaf value\" for each stack", &options->folded},
              {"--lines", "", "Show each frame's file and line, and frames without a symbol",
               &options->lines},
              {"--type", "T", "The type for --folded (default: the file's own, else CPU)",
               &options->type},
              {"-n", "N", "Samples to show for each type (default: 5)", &options->samples},
              AllowOption(options->allowed),
              BinariesOption(options->binaries),
              FileRegexOption(options->file_regex),
              FormatOption(options->format),
          },
      .run = [options] { return Dump(*options); },
  };
}

}  // namespace stackproof
