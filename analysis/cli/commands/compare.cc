#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <set>

#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/expectation/parser.h"
#include "analysis/profile/bare_names.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/report/statistics_json.h"
#include "analysis/run/count_once.h"
#include "analysis/run/kept_runs.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct CompareArguments {
  std::vector<std::string> base;
  std::vector<std::string> head;
  std::string type;
  std::string file_regex;
  std::string format;
  std::string json;
  std::string frame_names;
  std::vector<std::string> ignored_labels;
  bool ignore_files = false;
  bool ignore_lines = false;
  bool two_profilers = false;
  ComparisonOptions options;
};

struct Side {
  std::vector<RunAmounts> amounts;
  std::vector<Truth> truths;
};

// The names in the runs' run.json. Versions and settings go into `notes`.
std::set<std::string> ProfilersOf(std::string_view side, const std::vector<std::string>& paths,
                                  std::vector<std::string>& notes) {
  std::set<std::string> names;
  for (const std::string& path : paths) {
    const ProfilerFacts profiler = ProfilerOf(RunFolder(path));
    if (!profiler.name.empty()) names.insert(profiler.name);
    for (const std::string& line : profiler.Describe()) {
      const std::string note = fmt::format("{} {}", side, line);
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
  }
  return names;
}

// A cell's folder says how its profiler's frames and types compare with any other's.
Adaptation AdaptationOf(const RunFolder& folder) {
  const fs::path file = folder.path() / kExpectationFileName;
  std::error_code error;
  return fs::is_regular_file(file, error) ? LoadExpectation(file).adapt : Adaptation();
}

Side ReadSide(const std::vector<std::string>& paths, const CompareArguments& arguments,
              bool is_across, bool must_have_type) {
  const std::string& key = arguments.options.truth_key;
  Side side;
  for (const std::string& path : paths) {
    const RunFolder folder(path, arguments.format);
    CheckReportPaths({arguments.json}, folder.Paths());
    Profile profile =
        MergedProfile(folder, arguments.file_regex, is_across ? AdaptationOf(folder) : Adaptation(),
                      OneTypeOrAll(arguments.type));
    if (arguments.frame_names.empty() ? is_across : arguments.frame_names == "bare")
      profile = WithBareNames(std::move(profile));
    const TruthSum sum = TruthFiles(folder).Add(folder.truth_names());
    WithContext(path, [&] {
      if (must_have_type) RequireType(profile, arguments.type);
      side.amounts.push_back(AmountsOf(profile, arguments.type));
      side.truths.push_back(sum.truth);
      if (key.empty()) return;
      if (!sum.error.empty()) Fail("{}", sum.error);
      for (auto& [type, amounts] : side.amounts.back())
        amounts.truth = static_cast<double>(sum.truth.Require(key));
    });
  }
  return side;
}

// Returns whether any run had such a part.
bool DropFromBoth(Side& base, Side& head, const std::function<bool(const PartKey&)>& is_dropped) {
  bool had_any = false;
  for (Side* side : {&base, &head}) {
    for (RunAmounts& run : side->amounts) had_any |= DropParts(run, is_dropped);
  }
  return had_any;
}

void Ignore(const CompareArguments& arguments, Side& base, Side& head) {
  for (const std::string& label : arguments.ignored_labels) {
    const auto is_it = [&](const PartKey& key) {
      return key.part == Part::kLabel && key.subject == CanonicalKey(label);
    };
    if (!DropFromBoth(base, head, is_it)) Fail("--ignore-label: no run has a label \"{}\"", label);
  }
  DropFromBoth(base, head, [&](const PartKey& key) {
    return (key.part == Part::kFile && arguments.ignore_files) ||
           (key.part == Part::kLine && arguments.ignore_lines);
  });
}

// A name in run.json may also be that of the next build's adapter. So what head lacks is left out
// only if the user says that it is another profiler.
void AllowForTwoProfilers(bool is_asked_for, Side& base, Side& head,
                          std::vector<std::string>& notes) {
  for (Side* side : {&base, &head}) std::ranges::for_each(side->amounts, DropFolders);
  std::vector<std::string> lone = DropWhatOthersLack(head.amounts, base.amounts);
  if (is_asked_for) {
    Append(lone, DropWhatOthersLack(base.amounts, head.amounts));
    if (DropFromBoth(base, head, [](const PartKey& key) { return key.part == Part::kLine; }))
      notes.emplace_back(
          "line numbers are not compared, because profilers differ in which line they report");
  } else {
    notes.emplace_back(
        "the runs come from two profilers, so functions are compared by their bare names; "
        "--two-profilers also leaves out lines, and whatever head lacks");
  }
  if (!lone.empty()) notes.push_back("left out because only one side has it: " + ListSome(lone));
}

// How the load differs, by the sides' own truths.
struct LoadChanges {
  std::vector<std::string> all;
  std::vector<std::string> large;  // And beyond doubt, although a truth has many figures.
};

LoadChanges ChangesOfLoad(const Side& base, const Side& head) {
  constexpr double kLeastChange = 1e-3;
  constexpr double kLargeChange = 0.1;
  constexpr double kSure = 0.999;
  const auto moments_of = [](const Side& side, const std::string& key) {
    std::vector<double> values;
    values.reserve(side.truths.size());
    for (const Truth& truth : side.truths)
      values.push_back(static_cast<double>(truth.Find(key).value_or(0)));
    return MomentsOf(values);
  };
  LoadChanges changes;
  for (const auto& [key, figure] : base.truths.front().figures()) {
    const Moments from = moments_of(base, key);
    const Moments to = moments_of(head, key);
    if (key == kTruthWaitedKey || from.n < 2 || to.n < 2 || from.min <= 0 || to.min <= 0) continue;
    const double change = to.mean / from.mean - 1;
    if (std::abs(change) <= kLeastChange || DifferenceInterval(from, to, kEffectConfidence).Has(0))
      continue;
    changes.all.push_back(fmt::format("{} {:+.1f}%", key, 100 * change));
    if (std::abs(change) >= kLargeChange && !DifferenceInterval(from, to, kSure).Has(0))
      changes.large.push_back(changes.all.back());
  }
  return changes;
}

void AllowForLoad(const LoadChanges& changes, Comparison& comparison) {
  if (changes.all.empty()) return;
  comparison.notes.push_back(
      fmt::format("the load differs between the two sides, according to their truth files ({}); "
                  "give --truth KEY to divide each run's totals by that figure of its truth file",
                  ListSome(changes.all)));
  if (changes.large.empty() || comparison.options.per_second) return;
  comparison.Doubt(
      fmt::format("the load changed ({}), but the totals did not change with it; give --truth KEY",
                  ListSome(changes.large)));
}

int RunCompare(const CompareArguments& arguments) {
  const double rate = arguments.options.false_alarm_rate;
  if (!Interval{1e-4, 0.5}.Has(rate)) {
    Fail("--false-alarm-rate must be a fraction from 0.0001 to 0.5, such as 0.05 for 5%");
  }
  // A set may be held against itself, but globs that overlap would water a difference down.
  std::vector<std::string> all = arguments.base;
  if (arguments.head != all) all.insert(all.end(), arguments.head.begin(), arguments.head.end());
  RefuseRepeats(all);
  if (arguments.options.per_second && !arguments.options.truth_key.empty())
    Fail("--per-second and --truth each divide the totals; give one of them");
  if (!arguments.frame_names.empty() && arguments.frame_names != "bare" &&
      arguments.frame_names != "full")
    Fail("--frame-names must be bare or full");

  std::vector<std::string> notes;
  const std::set<std::string> of_base = ProfilersOf("base", arguments.base, notes);
  const std::set<std::string> of_head = ProfilersOf("head", arguments.head, notes);
  const bool is_across =
      arguments.two_profilers || (!of_base.empty() && !of_head.empty() && of_base != of_head);
  // A type that base lacks is a misspelling; one that head lacks is a finding.
  Side base = ReadSide(arguments.base, arguments, is_across, !arguments.type.empty());
  Side head = ReadSide(arguments.head, arguments, is_across, false);
  Ignore(arguments, base, head);
  if (is_across) AllowForTwoProfilers(arguments.two_profilers, base, head, notes);
  Comparison comparison = Compare(base.amounts, head.amounts, arguments.options);
  if (arguments.options.truth_key.empty()) AllowForLoad(ChangesOfLoad(base, head), comparison);
  comparison.notes.insert(comparison.notes.begin(), notes.begin(), notes.end());
  PrintResult(DescribeComparison(comparison), arguments.json, ComparisonJson(comparison));
  if (comparison.verdict == Comparison::Verdict::kCannotTell) return kExitBadUsage;
  return comparison.verdict == Comparison::Verdict::kDiffer ? kExitDoesNotHold : kExitHolds;
}

}  // namespace

Command CompareCommand() {
  const auto arguments = std::make_shared<CompareArguments>();
  return {
      .name = "compare",
      .description =
          "Say whether two builds of a profiler differ in totals, stacks, labels, files or lines",
      .example = "stackproof compare --base old/python_cpu-* --head data/python_cpu-*",
      .options =
          {
              {"--base", "DIR", "The runs of one build: four or more", &arguments->base, true},
              {"--head", "DIR", "The runs of the other build: four or more", &arguments->head,
               true},
              {"--type", "TYPE", "Compare only this profile type", &arguments->type},
              {"--pprof-regex", "REGEX", "The files to read, if not those with default names",
               &arguments->file_regex},
              {"--per-second", "", "Compare totals as rates, for runs of different lengths",
               &arguments->options.per_second},
              {"--truth", "KEY", "Compare totals in percent of this figure of each run's truth",
               &arguments->options.truth_key},
              {"--ignore-label", "KEY", "Leave out these labels", &arguments->ignored_labels},
              {"--ignore-files", "", "Do not compare the functions' source files",
               &arguments->ignore_files},
              {"--ignore-lines", "", "Do not compare line numbers", &arguments->ignore_lines},
              {"--frame-names", "bare|full", "Bare names have no package, class, arguments or file",
               &arguments->frame_names},
              {"--two-profilers", "",
               "Compare bare names, no line numbers, and only the types and labels that both sides "
               "have",
               &arguments->two_profilers},
              {"--false-alarm-rate", "RATE",
               "How often equal builds may be reported as different (default 0.05)",
               &arguments->options.false_alarm_rate},
              JsonOption(arguments->json),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunCompare(*arguments); },
  };
}

}  // namespace stackproof
