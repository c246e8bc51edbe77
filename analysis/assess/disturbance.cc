#include "analysis/assess/disturbance.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/results/stored_files.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"

namespace stackproof {
namespace {

// Any machine takes a little.
constexpr Real kLeastDisturbance = 0.02;

// Parts of the run's time.
struct Disturbance {
  Real waited = 0;
  Real stolen = 0;
};

Disturbance DisturbanceOf(const RunFolder& folder) {
  const RunFile run = LoadRunFile(folder, folder.run_file_names().front());
  if (run.process_seconds <= 0) return {};
  // The workload knows of its own threads, however short they were, and the runner of all others.
  const Truth truth = TruthFiles(folder).Add(folder.truth_names()).truth;
  const Real waited =
      std::max(run.waited_seconds, truth.Find(kTruthWaitedKey).value_or(0) / kNanosPerSecond);
  // What its threads made each other wait is the run's own doing.
  return {std::min(waited / run.process_seconds, run.taken_by_others),
          run.stolen_seconds / run.process_seconds};
}

// The least figure that passes.
Real FloorOf(const AssertionResult& check) {
  if (check.known_bug && check.known_bug->band) return check.known_bug->band->min.value_or(0);
  if (!check.weighed) return check.allowed.min.value_or(0);
  return check.expected.value_or(0) * (1 - check.weighed->tolerance / 100);
}

}  // namespace

void ExplainByDisturbance(const Expectation& expectation, const RunFolder& folder, RunResult& run) {
  if (expectation.load_sensitive.empty() || folder.run_file_names().size() != 1 ||
      !run.errors.empty() || !run.failed())
    return;
  const auto [waited, stolen] = DisturbanceOf(folder);
  const bool are_waits_unknown = std::ranges::count(folder.names(), kNoWaitsFileName) > 0;
  const Real lost = are_waits_unknown ? 1 : waited + stolen;
  if (lost < kLeastDisturbance) return;
  for (BlockResult& block : run.blocks) {
    for (AssertionResult& check : block.assertions) {
      if (StandingOf(check, block) != Standing::kFailed || check.outcome != Outcome::kFails ||
          std::ranges::count(expectation.load_sensitive, check.id) == 0)
        continue;
      const Real actual = check.PooledFigure();
      const Real floor = FloorOf(check);
      if (actual <= 0 || actual >= floor || actual < floor * (1 - lost)) continue;
      if (are_waits_unknown) {
        check.disturbance =
            "waiting for a core may explain the shortfall, but this kernel has no schedstat to "
            "measure the waits";
        continue;
      }
      check.disturbance = fmt::format(
          "the machine can explain the shortfall: the run waited {:.0f}% of its time for a core "
          "that other processes were using, and {:.0f}% was stolen by a hypervisor",
          100 * waited, 100 * stolen);
    }
  }
}

}  // namespace stackproof
