#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>

#include "analysis/check/os_total.h"
#include "analysis/cli/command.h"
#include "analysis/cli/outputs.h"
#include "analysis/cli/program.h"
#include "analysis/formats/foreign.h"
#include "analysis/report/json_report.h"
#include "analysis/report/text.h"
#include "analysis/run/kept_runs.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct CheckArguments {
  std::string profiles;
  std::string type;
  std::string clock;
  std::string file_regex;
  std::string format;
  std::string json;
  double margin = 10;
  double rate_hz = 0;
  bool strict = false;
  std::vector<std::string> command;
};

// When each profile that is there now was last written.
std::map<fs::path, fs::file_time_type> ProfilesAt(const CheckArguments& arguments) {
  std::map<fs::path, fs::file_time_type> times;
  std::error_code error;
  if (!fs::exists(arguments.profiles, error)) return times;
  const RunFolder folder(arguments.profiles);
  for (const std::string& name : folder.Select(arguments.file_regex))
    times[folder.PathOf(name)] = fs::last_write_time(folder.PathOf(name), error);
  return times;
}

void Validate(const std::vector<fs::path>& files, const CheckArguments& arguments,
              const RunTime& time, RunResult& result) {
  std::map<fs::path, RunTime> times;
  for (const fs::path& file : files) times[file] = time;
  const std::vector<Finding> findings = ValidateFiles(files, arguments.format, times);
  if (findings.empty()) result.notes.emplace_back("validate: no findings");
  for (const Finding& finding : findings) {
    const bool fails = arguments.strict || finding.severity == Finding::Severity::kError;
    (fails ? result.problems : result.notes)
        .push_back(Printable(
            fmt::format("validate: {}: {} [{}]", finding.file, finding.message, finding.rule)));
  }
}

std::optional<OsClock> ClockCalled(const std::string& name) {
  if (name.empty()) return std::nullopt;
  const auto* found = std::ranges::find(kOsClocks, name);
  if (found == kOsClocks.end()) Fail("--clock must be cpu, running or wall");
  return static_cast<OsClock>(found - kOsClocks.begin());
}

RunResult Check(const CheckArguments& arguments) {
  const std::optional<OsClock> clock = ClockCalled(arguments.clock);
  const auto before = ProfilesAt(arguments);
  const MeasuredCommand measured = RunAndMeasure(arguments.command);
  RunResult result = {.profiles_path = arguments.profiles, .strict = arguments.strict};
  if (!measured.failure.empty()) result.problems.push_back(measured.failure);
  std::vector<fs::path> files;
  for (const auto& [file, written] : ProfilesAt(arguments)) {
    files.push_back(file);
    if (before.contains(file) && before.at(file) == written)
      result.problems.push_back(Printable(file.string() + " is from before the command ran"));
  }
  if (files.empty())
    result.problems.push_back(Printable(
        fmt::format("the command left no profile at {} (--pprof-regex selects other names){}",
                    arguments.profiles,
                    fs::is_directory(arguments.profiles)
                        ? AdviceOnForeignFiles(RunFolder(arguments.profiles).Paths())
                        : "")));
  if (!result.passed()) return result;

  CheckReportPaths({arguments.json}, files);
  Validate(files, arguments, measured.time, result);
  if (!result.passed()) return result;
  Adaptation adapt;
  std::string type = arguments.type;
  if (arguments.rate_hz > 0) {
    adapt.types = {{.type = type.empty() ? "samples" : type, .rate_hz = arguments.rate_hz}};
    type = TimeTypeOf(adapt.types.front().type);
  }
  const Profile profile = MergedProfile(RunFolder(arguments.profiles, arguments.format),
                                        arguments.file_regex, adapt, type);
  result.blocks.push_back(HoldAgainstOs(profile, type, measured, arguments.margin, clock));
  for (const fs::path& file : files) result.blocks.back().files.push_back(file.string());
  return result;
}

int RunCheck(const CheckArguments& arguments) {
  if (arguments.command.empty()) Fail("the command is missing; it goes after --");
  if (std::isnan(arguments.margin) || arguments.margin <= 0 || arguments.margin >= 100)
    Fail("--margin must be above 0 and below 100");
  if (std::isnan(arguments.rate_hz) || arguments.rate_hz < 0 || arguments.rate_hz > 1e9)
    Fail("--rate-hz must be a number of samples a second");
  CheckRegex(arguments.file_regex);
  const RunResult result = Check(arguments);
  std::ostringstream text;
  WriteText(result, StdoutWantsColor(), text);
  PrintResult(text.str(), arguments.json, JsonReport(result));
  if (result.passed()) return kExitHolds;
  return result.problems.empty() && !result.WhyBroken().empty() ? kExitBadUsage : kExitDoesNotHold;
}

}  // namespace

Command CheckCommand() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      .name = "check",
      .description =
          "Run the command after --, validate its profile, and compare its total with the OS's",
      .example =
          "stackproof check --profiles cpu.pprof -- ./server.test -test.cpuprofile cpu.pprof",
      .options =
          {
              {"--profiles", "PATH", "The profile that the command writes, or a folder of them",
               &arguments->profiles, true},
              {"--type", "TYPE",
               "The type to compare with the OS's figure (default: CPU time, else wall time)",
               &arguments->type},
              {"--clock", "NAME",
               "What the profiler counts: cpu, running (also waits for a core) or wall",
               &arguments->clock},
              {"--rate-hz", "RATE",
               "For a profile that has only counts: the samples per second of CPU time",
               &arguments->rate_hz},
              {"--margin", "PERCENT", "How far the total may be off (default 10)",
               &arguments->margin},
              {"--strict", "", "Treat validate's warnings as failures", &arguments->strict},
              JsonOption(arguments->json),
              FileRegexOption(arguments->file_regex),
              FormatOption(arguments->format),
          },
      .run = [arguments] { return RunCheck(*arguments); },
      .rest = &arguments->command,
  };
}

}  // namespace stackproof
