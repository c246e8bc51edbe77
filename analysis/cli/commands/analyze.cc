
#include <memory>
#include <sstream>

#include "analysis/assess/assess.h"
#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/html/page.h"
#include "analysis/report/json_report.h"
#include "analysis/report/text.h"

namespace stackproof {
namespace {

struct AnalyzeArguments {
  std::string expected;
  std::string profiles;
  std::string format;
  std::string binaries;
  std::string json;
  std::string html;
  bool strict = false;
  bool audit = false;
  bool ignore_known_bug = false;
};

int RunAnalyze(const AnalyzeArguments& arguments) {
  Expectation expectation = LoadExpectation(arguments.expected);
  if (arguments.ignore_known_bug) {
    expectation.known_bugs.clear();
  } else {
    LoadKnownBugs(expectation);
  }
  const RunFolder folder(arguments.profiles, arguments.format, arguments.binaries);
  CheckReportPaths({arguments.json, arguments.html}, {arguments.expected});
  CheckReportPaths({arguments.json, arguments.html}, folder.Paths());
  const bool draws = !arguments.html.empty();
  const AuditUse audit = arguments.audit ? AuditUse::kDecides
                         : draws         ? AuditUse::kShown
                                         : AuditUse::kNone;
  const RunResult run_result = AssessRun(
      expectation, folder, {.strict = arguments.strict, .draw_pictures = draws, .audit = audit});
  std::ostringstream text;
  WriteText(run_result, StdoutWantsColor(), text);
  PrintResult(text.str(), arguments.json, arguments.json.empty() ? "" : JsonReport(run_result));
  if (draws) {
    RunSet set = SetFor(expectation);
    set.Add(run_result);
    WritePage({&set, 1}, arguments.html);
  }
  if (!run_result.errors.empty()) return kExitBadUsage;
  if (run_result.outcome() == CellOutcome::kUndecided) return kExitCannotTell;
  return run_result.passed() ? kExitHolds : kExitDoesNotHold;
}

}  // namespace

Command AnalyzeCommand() {
  const auto arguments = std::make_shared<AnalyzeArguments>();
  return {
      .name = "analyze",
      .description = "Check a folder of profiles against an expectation file",
      .example = "stackproof analyze --expected expected_profile.json --profiles data/run --strict",
      .options =
          {
              {"--expected", "FILE", "The expectation file", &arguments->expected, true},
              {"--profiles", "DIR", "A folder of profiles, or a single profile",
               &arguments->profiles, true},
              JsonOption(arguments->json),
              HtmlOption(arguments->html),
              {"--strict", "", "Treat warnings as failures", &arguments->strict},
              {"--audit", "",
               "Also fail if an injected fault would pass, as a strict scenario does",
               &arguments->audit},
              IgnoreKnownBugOption(arguments->ignore_known_bug),
              BinariesOption(arguments->binaries),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunAnalyze(*arguments); },
  };
}

}  // namespace stackproof
