#include <iostream>
#include <memory>

#include "analysis/assess/assess.h"
#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/report/html/page.h"
#include "analysis/report/statistics_json.h"
#include "analysis/run/kept_runs.h"
#include "analysis/statistics/bands.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct CalibrateArguments {
  std::string expected;
  std::vector<std::string> runs;
  std::string format;
  std::string json;
  std::string html;
  CalibrationOptions options;
  double margin = 0;
  bool write = false;
  bool through_link = false;
  bool ignore_known_bug = false;
};

// Scenarios share expectations by links, and one's noise must not size another's margins.
void RefuseLink(const fs::path& path) {
  std::error_code error;
  if (!fs::is_symlink(path, error) && !fs::is_symlink(path.lexically_normal().parent_path(), error))
    return;
  Fail(
      "{}: leads through a link to {}, which other scenarios may use; give --through-link to "
      "change it for them all",
      path.string(), fs::canonical(path, error).string());
}

// Returns what to tell the user.
std::string WriteMargins(const std::string& path, const std::string& original,
                         std::span<const MarginEdit> edits) {
  if (edits.empty()) return "No margin changes, so " + Printable(path) + " is left as it is.\n";
  const std::string edited = EditMargins(original, edits);
  ParseExpectation(edited);
  if (ReadFile(path) != original) Fail("{}: changed while the runs were being read", path);
  WriteFile(path, [&](std::ostream& out) { out << edited; });
  return fmt::format("Wrote {} to {}.\n", Plural(edits.size(), "margin"), Printable(path));
}

int RunCalibrate(const CalibrateArguments& arguments) {
  const double rate = arguments.options.false_failure_rate;
  if (!Interval{1e-9, 0.5}.Has(rate)) {
    Fail("--false-failure-rate must be a fraction from 1e-9 to 0.5, such as 0.01 for 1%");
  }
  if (!(arguments.margin >= 0)) Fail("--margin must be above 0");
  RefuseRepeats(arguments.runs);
  const std::string original = ReadFile(arguments.expected);
  Expectation expectation =
      WithContext(arguments.expected, [&] { return ParseExpectation(original); });
  expectation.path = arguments.expected;
  if (arguments.ignore_known_bug) {
    expectation.known_bugs.clear();
  } else {
    LoadKnownBugs(expectation);
  }
  if (arguments.write && !arguments.through_link) RefuseLink(arguments.expected);
  CheckReportPaths({arguments.json, arguments.html}, {arguments.expected});

  RunSet set = SetFor(expectation);
  for (const std::string& path : arguments.runs) {
    const RunFolder folder(path, arguments.format);
    CheckReportPaths({arguments.json, arguments.html}, folder.Paths());
    RunResult run = AssessRun(expectation, folder, {.draw_pictures = !arguments.html.empty()});
    if (run.problems.empty() && !run.errors.empty()) Fail("{}", run.errors.front());
    set.Add(std::move(run));
  }
  const Flakiness flakiness = StudyRuns(set.runs);
  Wanted wanted = {.chance = flakiness.ChanceForEach(rate)};
  if (arguments.margin > 0) wanted.margin = arguments.margin;
  Calibration calibration = Calibrate(expectation, flakiness, arguments.options);
  calibration.bands = ProposeBands(set.runs, rate);
  std::string text = "pass rate: " + DescribePassRate(flakiness) + DescribeFailedRuns(set) + "\n" +
                     DescribeFlakiness(flakiness, wanted) + DescribeCalibration(calibration, rate);
  if (flakiness.failed_otherwise > 0) {
    text += Plural(flakiness.failed_otherwise, "run") +
            " failed for a reason that no margin can fix.\n";
  }
  PrintResult(text, arguments.json, CalibrationJson(flakiness, wanted, calibration, rate));
  if (!arguments.html.empty()) WritePage({&set, 1}, arguments.html);
  if (arguments.write) {
    (arguments.json == "-" ? std::cerr : std::cout)
        << WriteMargins(arguments.expected, original, calibration.edits);
  }
  const bool is_refused =
      calibration.AnyRefused() || flakiness.failed_otherwise + flakiness.broken > 0;
  return is_refused ? kExitDoesNotHold : kExitHolds;
}

}  // namespace

Command CalibrateCommand() {
  const auto arguments = std::make_shared<CalibrateArguments>();
  return {
      .name = "calibrate",
      .description = "Tell noise from bias in kept runs, and propose margins and bands",
      .example = "stackproof calibrate --expected expected_profile.json data/python_cpu-* --write",
      .options =
          {
              {"RUN_DIR", "DIR", "The runs' folders", &arguments->runs, true},
              {"--expected", "FILE", "The expectation file", &arguments->expected, true},
              {"--false-failure-rate", "RATE", "How often noise may fail a run (default 0.01)",
               &arguments->options.false_failure_rate},
              {"--margin", "M",
               "Say how long a run must be for this margin (default: each assertion's own margin)",
               &arguments->margin},
              {"--accept-bias", "", "Also widen a margin to cover a bias",
               &arguments->options.accept_bias},
              {"--write", "", "Put the proposed margins into the file", &arguments->write},
              {"--through-link", "", "Write even if the file is a link to another file",
               &arguments->through_link},
              IgnoreKnownBugOption(arguments->ignore_known_bug),
              JsonOption(arguments->json),
              HtmlOption(arguments->html),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunCalibrate(*arguments); },
  };
}

}  // namespace stackproof
