// Stands in for prof-correctness's analyzer: its flags, its exit codes and its captures.

#include <iostream>

#include "analysis/assess/assess.h"
#include "analysis/capture/capture_files.h"
#include "analysis/cli/go_flags.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/text.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

int ProfAnalyze(const std::string& expected, const std::string& profiles) {
  Expectation expectation = LoadExpectation(expected);
  LoadKnownBugs(expectation);
  const RunFolder folder(profiles);
  const RunResult run_result = AssessRun(expectation, folder);
  for (const std::string& line : WriteCaptures(expectation, folder)) {
    std::cout << Printable(line) << '\n';
  }
  WriteText(run_result, StdoutWantsColor(), std::cout);
  return run_result.passed() ? kExitHolds : kExitDoesNotHold;
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  std::string expected;
  std::string profiles;
  return stackproof::RunGoProgram(
      {.name = "prof-analyze",
       .synopsis = "-expectedJson FILE -pprofPath DIR",
       .example = "-expectedJson expected_profile.json -pprofPath data/run",
       .flags = {{"expectedJson", "the expectation file", &expected, true},
                 {"pprofPath", "the folder of profiles; captures go there too", &profiles, true}}},
      argc, argv, [&](const auto&) { return stackproof::ProfAnalyze(expected, profiles); });
}
