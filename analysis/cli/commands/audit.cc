
#include <iostream>
#include <memory>

#include "analysis/assess/assess.h"
#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/audit_text.h"
#include "analysis/report/html/page.h"
#include "analysis/report/text.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

struct AuditArguments {
  std::string expected;
  std::string profiles;
  std::string format;
  std::string html;
};

int RunAuditCommand(const AuditArguments& arguments) {
  Expectation expectation = LoadExpectation(arguments.expected);
  LoadKnownBugs(expectation);
  const RunFolder folder(arguments.profiles, arguments.format);
  CheckReportPaths({arguments.html}, {arguments.expected});
  CheckReportPaths({arguments.html}, folder.Paths());
  const RunResult run = AssessRun(
      expectation, folder, {.draw_pictures = !arguments.html.empty(), .audit = AuditUse::kDecides});
  if (!run.audit) {
    WriteText(run, StdoutWantsColor(), std::cout);
    if (run.passed())
      Fail("{} has no block that judged this run, so there is nothing to audit",
           arguments.expected);
    Fail("an audit needs a run that passes, and {} does not", arguments.profiles);
  }
  for (const Warning& warning : run.warnings)
    std::cout << DescribeWarning(expectation.path, warning) << '\n';
  WriteAuditText(run, std::cout);
  if (!arguments.html.empty()) {
    RunSet set = SetFor(expectation);
    set.Add(run);
    WritePage({&set, 1}, arguments.html);
  }
  return run.passed() ? kExitHolds : kExitDoesNotHold;
}

}  // namespace

Command AuditCommand() {
  const auto arguments = std::make_shared<AuditArguments>();
  return {
      .name = "audit",
      .description = "Inject profiler faults into a passing run, and see which are caught",
      .example = "stackproof audit --expected expected_profile.json --profiles data/run",
      .options =
          {
              {"--expected", "FILE", "The expectation file", &arguments->expected, true},
              {"--profiles", "DIR", "The folder of a run that passes the expectation",
               &arguments->profiles, true},
              HtmlOption(arguments->html),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunAuditCommand(*arguments); },
  };
}

}  // namespace stackproof
