// Stands in for prof-correctness's viewer.

#include <algorithm>
#include <iostream>

#include "analysis/cli/go_flags.h"
#include "analysis/cli/program.h"
#include "analysis/formats/dump.h"
#include "analysis/formats/load.h"
#include "analysis/profile/rewrite.h"
#include "analysis/run/count_once.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// As there, an unreadable file is shown as such and does not change the exit code.
int ProfDump(const std::vector<std::string>& files, int samples) {
  for (const std::string& file : files) {
    try {
      const Profile profile = MergeRecords(CountOnce(PiecesOf(file, LoadRecords(file))));
      std::cout << "== " << Printable(file) << " ==\n";
      DumpText(profile, static_cast<size_t>(std::max(samples, 0)), std::cout);
    } catch (const InputError& error) {
      std::cout << Printable(file) << ": ERROR " << Printable(error.what()) << '\n';
    }
    std::cout << '\n';
  }
  return kExitHolds;
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  int samples = 5;
  return stackproof::RunGoProgram(
      {.name = "prof-dump",
       .synopsis = "[-n N] FILE...",
       .example = "-n 10 data/run/profile.pprof",
       .flags = {{"n", "samples to show for each type (default 5)", &samples}},
       .takes_files = true},
      argc, argv, [&](const auto& files) { return stackproof::ProfDump(files, samples); });
}
