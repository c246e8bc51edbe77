#include "gtest_scenarios/tryout/tryout.h"

#include <algorithm>
#include <iostream>

#include "analysis/results/stored_files.h"
#include "analysis/run/analyze.h"
#include "analysis/statistics/overhead_estimate.h"
#include "analysis/support/error.h"
#include "analysis/support/log_tail.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr size_t kLogLines = 8;

std::string WithLog(const std::string& problem, const OwnRun& run) {
  const std::string tail = LogTail(run.folder / kOutputFileName, kLogLines);
  return tail.empty() ? problem : fmt::format("{}. Its output ends with:\n{}", problem, tail);
}

TriedProfiler Enter(const Contender& contender, const OwnProgram& program) {
  TriedProfiler tried = {contender.title, contender.mode, contender.adapter.base.profiler};
  const CommandOutput version = program.AskVersion(contender);
  tried.is_installed = version.succeeded;
  if (version.succeeded) {
    tried.profiler.version = version.text.substr(0, version.text.find('\n'));
    return tried;
  }
  const std::string& install = contender.adapter.install;
  tried.problem = fmt::format(
      "the profiler is not installed, or does not start.{}\n  Its version command printed: {}",
      install.empty() ? "" : " To install it, run: " + install,
      Printable(version.text.substr(version.text.rfind('\n') + 1)));
  return tried;
}

void CompareWith(std::span<const OwnRun> alone, TriedProfiler& tried) {
  std::vector<double> ratios;
  std::vector<double> megabytes;
  for (size_t i = 0; const OwnRun& run : tried.runs) {
    const OwnRun& plain = alone[i++];
    constexpr double kLeastSeconds = 0.001;
    ratios.push_back(run.usage.cost_seconds() /
                     std::max(plain.usage.cost_seconds(), kLeastSeconds));
    megabytes.push_back(run.usage.cost_rss_mb - plain.usage.cost_rss_mb);
    if (run.output_digest != plain.output_digest) tried.output = Output::kChanged;
    if (std::ranges::count(alone, run.exit_code, &OwnRun::exit_code) == 0)
      tried.other_exit_code = run.exit_code;
    tried.was_cut_short |= plain.has_noted_its_exit && !run.has_noted_its_exit;
  }
  if (std::ranges::count(alone, alone.front().output_digest, &OwnRun::output_digest) <
      std::ssize(alone))
    tried.output = Output::kVaries;
  // Its `run` started the program in a way of its own.
  if (tried.runs.front().output_digest.empty()) tried.output = Output::kUnknown;
  tried.cpu_percent = PercentMore(std::move(ratios));
  tried.rss_mb = TrimmedMean(std::move(megabytes));
}

// The user would have seen its complaint.
void RunOnce(const OwnProgram& program, const fs::path& folder) {
  const OwnRun run = program.RunAlone(folder);
  if (run.exit_code != 0)
    std::cerr << WithLog(fmt::format("the program exited with code {}", run.exit_code), run)
              << '\n';
  if (run.output_digest.empty()) Fail("the program could not be started");
}

ProgramCalls LearnCalls(const OwnProgram& program, const fs::path& folder) {
  program.RunTraced(folder);
  if (!fs::exists(folder / kCallsFileName))
    Fail(
        "--learn-calls: only a Python program can be traced, and it must end by returning or by "
        "raising an exception");
  return LoadCallGraph(RunFolder(folder), std::string(kCallsFileName));
}

}  // namespace

Tryout RunTryout(const TryoutOptions& options) {
  const Library library = SurveyForTryout();
  const std::vector<Contender> contenders = FindContenders(options.profilers, library);
  const std::string& runtime = contenders.front().adapter.base.id.runtime;
  const OwnProgram program(options.command, runtime, library);
  Tryout tryout = {.command = options.command, .has_learned_calls = options.learns_calls};
  for (const Contender& contender : contenders)
    tryout.profilers.push_back(Enter(contender, program));
  if (std::ranges::none_of(tryout.profilers, &TriedProfiler::is_installed)) return tryout;

  // It is not measured, since it fills the caches, as with compiled modules.
  RunOnce(program, options.folder / "first");
  std::optional<ProgramCalls> learned;
  if (options.learns_calls) learned = LearnCalls(program, options.folder / "traced");
  // In turns, so that a drift of the machine meets them all.
  for (size_t turn = 1; turn <= options.runs; ++turn) {
    tryout.alone.push_back(program.RunAlone(options.folder / fmt::format("alone.{}", turn)));
    for (size_t i = 0; i < contenders.size(); ++i) {
      TriedProfiler& tried = tryout.profilers[i];
      if (!tried.problem.empty()) continue;
      // A colon would split a path in many a profiler's options.
      const std::string name = ReplaceAll(tried.title, {{":", "-"}});
      const OwnRun& run = tried.runs.emplace_back(
          program.RunUnder(contenders[i], options.folder / fmt::format("{}-{}", name, turn)));
      try {
        // Each is read, since a profiler that is dead in a run must not seem cheap.
        Reading reading = ReadProfileOf(run, contenders[i], *library.runtimes.at(runtime),
                                        turn == 1 ? learned : std::nullopt);
        if (turn == 1) tried.reading = std::move(reading);
      } catch (const InputError& error) {
        tried.reading.reset();
        tried.problem = WithLog(
            fmt::format(
                "run {} under this profiler exited with code {}, and left no profile to show: {}",
                turn, run.exit_code, Printable(error.what())),
            run);
      }
    }
  }
  for (size_t i = 0; i < contenders.size(); ++i) {
    TriedProfiler& tried = tryout.profilers[i];
    if (!tried.reading) continue;
    CompareWith(tryout.alone, tried);
    tried.faults = FaultsThatCouldApply(contenders[i], tryout.alone.front().usage, library);
  }
  return tryout;
}

}  // namespace stackproof
