#include <algorithm>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/profile/meaning.h"
#include "analysis/report/statistics_json.h"
#include "analysis/run/kept_runs.h"
#include "analysis/run/run_file.h"
#include "analysis/support/error.h"

namespace stackproof {
namespace {

struct CompareArguments {
  std::vector<std::string> base;
  std::vector<std::string> head;
  std::string type;
  std::string file_regex;
  std::string format;
  std::string json;
  ComparisonOptions options;
};

int RunCompare(const CompareArguments& arguments) {
  const double rate = arguments.options.false_alarm_rate;
  if (!Interval{1e-4, 0.5}.Has(rate)) {
    Fail("--false-alarm-rate must be a fraction from 0.0001 to 0.5, such as 0.05 for 5%");
  }
  // A set may be held against itself, but globs that overlap would water a difference down.
  std::vector<std::string> all = arguments.base;
  if (arguments.head != all) all.insert(all.end(), arguments.head.begin(), arguments.head.end());
  RefuseRepeats(all);
  std::vector<std::string> profilers;
  const auto read = [&](std::string_view side, const std::vector<std::string>& paths,
                        bool must_have_type) {
    std::vector<RunAmounts> runs;
    for (const std::string& path : paths) {
      const RunFolder folder(path, arguments.format);
      CheckReportPaths({arguments.json}, folder.Paths());
      for (const std::string& line : ProfilerOf(folder).Describe()) {
        const std::string note = fmt::format("{} {}", side, line);
        if (std::ranges::count(profilers, note) == 0) profilers.push_back(note);
      }

      const Profile profile = MergedProfile(folder, arguments.file_regex);
      if (must_have_type) WithContext(path, [&] { RequireType(profile, arguments.type); });
      runs.push_back(AmountsOf(profile, arguments.type));
    }
    return runs;
  };
  // A type that base lacks is a misspelling; one that head lacks is a finding.
  const std::vector<RunAmounts> base = read("base", arguments.base, !arguments.type.empty());
  Comparison comparison = Compare(base, read("head", arguments.head, false), arguments.options);
  comparison.notes.insert(comparison.notes.begin(), profilers.begin(), profilers.end());
  PrintResult(DescribeComparison(comparison), arguments.json, ComparisonJson(comparison));
  if (comparison.verdict == Comparison::Verdict::kCannotTell) return kExitBadUsage;
  return comparison.verdict == Comparison::Verdict::kDiffer ? kExitDoesNotHold : kExitHolds;
}

}  // namespace

Command CompareCommand() {
  const auto arguments = std::make_shared<CompareArguments>();
  return {
      .name = "compare",
      .description = "Say whether two builds of a profiler differ in shares or totals",
      .example = "stackproof compare --base old/python_cpu-* --head data/python_cpu-*",
      .options =
          {
              {"--base", "DIR", "The runs of one build: four or more", &arguments->base, true},
              {"--head", "DIR", "Those of the other", &arguments->head, true},
              {"--type", "TYPE", "Only this profile type", &arguments->type},
              {"--pprof-regex", "REGEX", "The files to read, if not those with default names",
               &arguments->file_regex},
              {"--per-second", "", "Compare totals as rates, for runs of different lengths",
               &arguments->options.per_second},
              {"--false-alarm-rate", "RATE", "How often equal builds may differ (default 0.05)",
               &arguments->options.false_alarm_rate},
              JsonOption(arguments->json),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunCompare(*arguments); },
  };
}

}  // namespace stackproof
