#include "analysis/run/analyze.h"

#include <memory>
#include <sstream>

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
  std::string json;
  std::string html;
  bool strict = false;
};

int RunAnalyze(const AnalyzeArguments& arguments) {
  const Expectation expectation = LoadExpectation(arguments.expected);
  const RunFolder folder(arguments.profiles, arguments.format);
  CheckReportPaths({arguments.json, arguments.html}, {arguments.expected});
  CheckReportPaths({arguments.json, arguments.html}, folder.Paths());
  const RunResult run_result =
      Analyze(expectation, folder,
              {.strict = arguments.strict, .judge = {.draw_pictures = !arguments.html.empty()}});
  std::ostringstream text;
  WriteText(run_result, StdoutWantsColor(), text);
  PrintResult(text.str(), arguments.json, arguments.json.empty() ? "" : JsonReport(run_result));
  if (!arguments.html.empty()) {
    RunSet set = SetFor(expectation);
    set.Add(RunOf(run_result));
    AuditForPage(expectation, folder, set.runs.front());
    WritePage({&set, 1}, arguments.html);
  }
  if (!run_result.errors.empty()) return kExitBadUsage;
  return run_result.Passed() ? kExitHolds : kExitDoesNotHold;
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
              {"--profiles", "DIR", "A folder of profiles, or one", &arguments->profiles, true},
              JsonOption(arguments->json),
              HtmlOption(arguments->html),
              {"--strict", "", "Make warnings failures", &arguments->strict},
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunAnalyze(*arguments); },
  };
}

}  // namespace stackproof
