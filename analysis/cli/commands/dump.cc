#include "analysis/formats/dump.h"

#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/formats/load.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct DumpOptions {
  std::string file;
  std::string format;
  std::string type;
  bool json = false;
  bool folded = false;
  size_t samples = 5;
};

int Dump(const DumpOptions& options) {
  if (options.json && options.folded) Fail("give either --json or --folded");
  if (!options.type.empty() && !options.folded) Fail("--type goes with --folded");
  const Profile profile = MergeRecords(LoadRecords(options.file, options.format));
  if (options.json) {
    DumpJson(profile, std::cout);
  } else if (options.folded) {
    WithContext(options.file, [&] {
      DumpFolded(profile,
                 options.type.empty() ? DefaultType(profile) : RequireType(profile, options.type),
                 std::cout);
    });
    for (const Loss& loss : profile.losses) {
      std::cerr << NameOf(loss.kind.grade) << ": " << Printable(loss.Describe()) << '\n';
    }
  } else {
    std::cout << "== " << Printable(options.file) << " ==\n";
    DumpText(profile, options.samples, std::cout);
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
              {"FILE", "", "The profile", &options->file, true},
              {"--json", "", "Print each type's totals as JSON", &options->json},
              {"--folded", "", "Print \"root;child;leaf value\" for each stack", &options->folded},
              {"--type", "T", "The type for --folded (default: the file's own, else CPU)",
               &options->type},
              {"-n", "N", "Samples to show for each type (default: 5)", &options->samples},
              FormatOption(options->format),
          },
      .run = [options] { return Dump(*options); },
  };
}

}  // namespace stackproof
