#include "analysis/assess/disturbance.h"

#include <fmt/format.h>

#include <algorithm>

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
std::optional<Exact> FloorOf(const AssertionResult& check) {
  return check.known_bug && check.known_bug->band ? check.known_bug->band->min : check.allowed.min;
}

}  // namespace

void ExplainByDisturbance(const Expectation& expectation, const RunFolder& folder, RunResult& run) {
  if (expectation.load_sensitive.empty() || folder.run_file_names().size() != 1 ||
      !run.errors.empty() || !run.failed())
    return;
  const auto [waited, stolen] = DisturbanceOf(folder);
  const Real lost = waited + stolen;
  if (lost < kLeastDisturbance) return;
  for (BlockResult& block : run.blocks) {
    for (AssertionResult& check : block.assertions) {
      if (check.outcome != Outcome::kFails || check.passes() ||
          std::ranges::count(expectation.load_sensitive, check.id) == 0)
        continue;
      const Real actual = check.actual.value_or(0);
      const Real floor = FloorOf(check).value_or(0);
      if (actual <= 0 || actual >= floor || actual < floor * (1 - lost)) continue;
      check.disturbance = fmt::format(
          "the machine can explain the shortfall: the run waited {:.0f}% of its time for a core "
          "that others had, and {:.0f}% was stolen by a hypervisor",
          100 * waited, 100 * stolen);
    }
  }
}

}  // namespace stackproof
