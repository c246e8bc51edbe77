#include "analysis/audit/audit.h"

#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/audit_text.h"
#include "analysis/report/html/page.h"
#include "analysis/report/text.h"
#include "analysis/run/analyze.h"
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
  const Expectation expectation = LoadExpectation(arguments.expected);
  const RunFolder folder(arguments.profiles, arguments.format);
  CheckReportPaths({arguments.html}, {arguments.expected});
  CheckReportPaths({arguments.html}, folder.Paths());
  const AuditResult audit = RunAudit(expectation, folder);
  if (!audit.baseline.Passed()) {
    WriteText(audit.baseline, StdoutWantsColor(), std::cout);
    Fail("an audit needs a run that passes, and {} does not", arguments.profiles);
  }
  for (const Warning& warning : audit.baseline.warnings) {
    std::cout << DescribeWarning(expectation.path, warning) << '\n';
  }
  WriteAuditText(audit, std::cout);
  if (!arguments.html.empty()) {
    ReportedRun run = RunOf(Analyze(expectation, folder, {.judge = {.draw_pictures = true}}));
    RequireAudit(audit, run);
    RunSet set = SetFor(expectation);
    set.Add(std::move(run));
    WritePage({&set, 1}, arguments.html);
  }
  return audit.Passed() ? kExitHolds : kExitDoesNotHold;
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
              {"--profiles", "DIR", "A run that passes it", &arguments->profiles, true},
              HtmlOption(arguments->html),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunAuditCommand(*arguments); },
  };
}

}  // namespace stackproof
