#include "analysis/assess/breakage.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/run/analyze.h"
#include "analysis/run/control.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "analysis/verdict/known_bug.h"

namespace stackproof {
namespace {

// Shells and containers give this plus its number for a death by a signal.
constexpr int kSignalBase = 128;
constexpr int kLastSignal = 64;
// And these for a command that cannot be started.
constexpr int kCannotRun = 126;
constexpr int kNotFound = 127;

// Without its truth, the workload may never have started.
bool LeftItsTruth(const Expectation& expectation, const RunFolder& folder) {
  const auto needs_truth = [](const Block& block) { return !TruthKeysOf(block).empty(); };
  return !folder.truth_names().empty() || std::ranges::none_of(expectation.blocks, needs_truth);
}

// Why a file that is to be judged, and begins as a profile does, cannot be read. Empty if all can.
std::string DamageIn(const Expectation& expectation, const RunFolder& folder) {
  for (const std::string& name : SelectedNames(expectation, folder)) {
    try {
      if (!folder.SignOfProfile(name).empty()) folder.Load(name);
    } catch (const InputError& error) {
      return error.what();
    }
  }
  return "";
}

bool Shows(const KnownBug::Failure& named, const Expectation& expectation,
           const RunFolder& folder) {
  const auto has = [&](const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
  };
  // An empty profile is found as the run is judged, since its facts still count.
  if (!named.breakage || named.breakage == Breakage::kEmptyProfile ||
      !has(folder.run_file_names(), kRunFileName))
    return false;
  if (!named.output.empty() &&
      !(has(folder.names(), kOutputFileName) &&
        Regex(named.output).FoundIn(folder.Read(std::string(kOutputFileName)))))
    return false;
  const RunFile run = LoadRunFile(folder, std::string(kRunFileName));
  if (named.breakage == Breakage::kHang) return run.missed_deadline;
  if (named.breakage == Breakage::kNoProfile)
    return LeftNoProfile(expectation, folder) && LeftItsTruth(expectation, folder);
  if (named.breakage == Breakage::kDamagedProfile) {
    return WorkloadFailure(folder).empty() && LeftItsTruth(expectation, folder) &&
           !DamageIn(expectation, folder).empty();
  }
  if (run.exit_code == kCannotRun || run.exit_code == kNotFound) return false;
  // A build that is broken exits with a plain code too, and only the log tells them apart.
  return run.was_signaled ||
         (run.exit_code > kSignalBase && run.exit_code <= kSignalBase + kLastSignal) ||
         (run.exit_code != 0 && !named.output.empty());
}

RunResult ResultOf(const AssertionResult& ending, const Expectation& expectation,
                   const RunFolder& folder) {
  return {.expectation_path = expectation.path,
          .test_name = expectation.test_name,
          .profiles_path = folder.path().string(),
          .profiler = ProfilerOf(folder),
          .blocks = {{.assertions = {ending}}}};
}

std::optional<RunResult> MatchBrokenControl(const Expectation& expectation,
                                            const RunFolder& folder) {
  const std::optional<RunFolder> control = ControlOf(folder);
  const std::string failure = control ? WorkloadFailure(*control) : "";
  if (failure.empty()) return std::nullopt;
  return ResultOf({.kind = "ending",
                   .subject = "the run without the profiler",
                   .outcome = Outcome::kFails,
                   .message = failure,
                   .disturbance = fmt::format("the workload or the machine is at fault; see {}/{}",
                                              kControlFolderName, kOutputFileName)},
                  expectation, folder);
}

std::optional<RunResult> MatchLackOfWaits(const Expectation& expectation, const RunFolder& folder) {
  for (const std::string& name : folder.names()) {
    const std::string reasons = BaseName(name) == kNoWaitsFileName ? folder.Read(name) : "";
    if (reasons.empty()) continue;
    return ResultOf({.kind = "ending",
                     .subject = "the machine",
                     .outcome = Outcome::kFails,
                     .message = "its kernel has no schedstat, as under gVisor",
                     .disturbance = "this kernel has no schedstat, and " +
                                    Printable(reasons.substr(0, reasons.find('\n')))},
                    expectation, folder);
  }
  return std::nullopt;
}

}  // namespace

bool LeftNoProfile(const Expectation& expectation, const RunFolder& folder) {
  return !expectation.blocks.empty() && WorkloadFailure(folder).empty() &&
         SelectedNames(expectation, folder).empty() &&
         std::ranges::all_of(folder.names(), [&](const std::string& name) {
           return folder.SignOfProfile(name).empty();
         });
}

// A behaviour that counts hangs and crashes exits with code 0 after them: see count-crashes.
std::string HowItEnded(const RunFolder& folder) {
  const TruthSum sum = TruthFiles(folder).Add(folder.truth_names());
  const auto count = [&](std::string_view key) {
    return static_cast<Real>(sum.usable().Find(key).value_or(0));
  };
  if (count("hangs") > 0) return "the workload hung and was stopped";
  return count("crashes") > 0 ? "the workload crashed" : "the run exited with code 0";
}

std::optional<RunResult> MatchBreakage(const Expectation& expectation, const RunFolder& folder) {
  if (auto undecided = MatchLackOfWaits(expectation, folder)) return undecided;
  if (auto undecided = MatchBrokenControl(expectation, folder)) return undecided;
  for (const KnownBug& bug : expectation.known_bugs) {
    for (const KnownBug::Failure& named : bug.fails) {
      if (!Shows(named, expectation, folder)) continue;
      const std::string failure = named.breakage == Breakage::kDamagedProfile
                                      ? DamageIn(expectation, folder)
                                      : WorkloadFailure(folder);
      RunResult run = ResultOf(KnownEnding(named, failure.empty() ? "it left no profile" : failure),
                               expectation, folder);
      // Where it breaks only sometimes, another run can still show the other bugs.
      for (const KnownBug& other : expectation.known_bugs) {
        if (&other == &bug || named.is_sometimes)
          run.faults.emplace_back(other.ToFault()).has_shown = &other == &bug;
      }
      return run;
    }
  }
  return std::nullopt;
}

}  // namespace stackproof
