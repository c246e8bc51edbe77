#include "analysis/results/cell_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/support/text.h"

namespace stackproof {
namespace {

// One run that fails is a failure, however many pass beside it. One that was disturbed says
// nothing.
int WeightOf(const CellResult& run) {
  if (run.outcome == CellOutcome::kFails) return 4;
  if (run.outcome >= CellOutcome::kNotRun) return 3;
  if (Passes(run.outcome)) return 2;
  return run.is_disturbed ? 0 : 1;
}

void AddRun(const CellResult& run, CellResult& all) {
  all.runs.insert(run.runs.begin(), run.runs.end());
  all.failures.insert(run.failures.begin(), run.failures.end());
  if (run.is_disturbed && !run.is_pooled) return;
  all.short_misses.insert(run.short_misses.begin(), run.short_misses.end());
  if (!run.is_pooled) {
    KeepFurthest(all.impossible_percent, run.impossible_percent);
    KeepFurthest(all.total_error_percent, run.total_error_percent);
    KeepFurthest(all.share_error_points, run.share_error_points);
  }
  for (const KnownFault& fault : run.faults) {
    const auto same = std::ranges::find(all.faults, fault.name, &KnownFault::name);
    (same == all.faults.end() ? all.faults.emplace_back(fault) : *same).has_shown |=
        fault.has_shown;
  }
}

}  // namespace

CellOutcome OutcomeOf(std::span<const KnownFault> faults) {
  if (!std::ranges::all_of(faults, &KnownFault::has_shown)) return CellOutcome::kUndecided;
  return std::ranges::all_of(faults, &KnownFault::is_limit) ? CellOutcome::kLimit
                                                            : CellOutcome::kBug;
}

CellResult Decide(std::span<const CellResult> runs) {
  CellResult all = *std::ranges::max_element(runs.rbegin(), runs.rend(), {}, WeightOf);
  for (const CellResult& run : runs) AddRun(run, all);
  if (all.faults.empty() || WeightOf(all) == 0 || WeightOf(all) > 2) return all;
  all.outcome = OutcomeOf(all.faults);
  std::vector<std::string> reasons;
  for (const KnownFault& fault : all.faults) {
    if (Passes(all.outcome)) reasons.push_back(fault.why);
    if (fault.has_shown) continue;
    reasons.push_back(fmt::format("an intermittent known bug did not show in {}: {}",
                                  Plural(all.runs.size(), "run"), fault.why));
  }
  all.reason = Join(reasons, " ");
  return all;
}

void KeepFurthest(std::optional<double>& kept, const std::optional<double>& error) {
  if (error && (!kept || std::abs(*error) > std::abs(*kept))) kept = error;
}

}  // namespace stackproof
