#include "gtest_scenarios/runner/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/cell_summary.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/parallel.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/machine_facts.h"
#include "gtest_scenarios/runner/resume.h"
#include "gtest_scenarios/runner/run_reports.h"
#include "gtest_scenarios/runner/shared_runs.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

// A bug that shows in every other run is then missed once in 32 tests.
constexpr size_t kMostRunsForABug = 5;

// `number` counts the test's runs, from 0.
RunRecord RunAnew(const Batch& batch, size_t number, bool is_alone) {
  const Case& test = batch.test;
  try {
    if (const auto shared = is_alone ? std::nullopt : TakeSharedRun(batch)) {
      TakeRun(shared->folder);
      return *shared;
    }
    const FileLock machine = TakeMachine(batch.settings, is_alone);
    if (IsInterrupted())
      return {.failure = "the workload was not run, because stackproof was interrupted"};
    const fs::path folder = MakeRunFolder(test.id.scenario, batch.settings);
    TakeRun(folder);
    Say(fmt::format("running {} on {}, into {}", test.id.scenario, batch.engine.name(),
                    folder.string()));
    if (test.control) {
      MarkUnfinished(folder, batch);
      RunInto(folder / kControlFolderName, *test.control, batch);
    }
    return test.baseline ? RunPairs(folder, *test.baseline, batch)
                         : RunInto(folder, PlanOfRun(batch, number, folder), batch);
  } catch (const std::exception& error) {
    return {.failure = Printable(error.what())};
  }
}

// The cores of each run that goes on at one time.
std::vector<Cores> Lanes(const Case& test, const Settings& settings, size_t runs) {
  const Cores all = OwnCores();
  const std::optional<uint64_t> declared = CoresOf(test, settings);
  const uint64_t each = std::max<uint64_t>(declared.value_or(test.plan.requirements.cpus), 1);
  const uint64_t fitting = MustRunAlone(test, settings) ? 1 : UsableCpus() / each;
  std::vector<Cores> lanes(std::clamp<uint64_t>(fitting, 1, runs), all);
  for (size_t i = 0; lanes.size() > 1 && declared.value_or(0) > 0 && i < lanes.size(); ++i) {
    const auto own = std::span(all).subspan(i * each, each);
    lanes[i].assign(own.begin(), own.end());
  }
  return lanes;
}

std::vector<fs::path> KeptRuns(const Batch& batch, size_t count) {
  std::vector<fs::path> kept =
      TakeKeptRuns(batch, batch.settings.resume && KnowsInputs(batch) ? count : 0);
  for (const fs::path& folder : kept)
    Say("reusing an earlier run, because its inputs have not changed: " + folder.string());
  std::ranges::reverse(kept);  // The latest is last, since the next run may be pooled with it.
  return kept;
}

std::vector<RunRecord> NewRuns(const Batch& batch, size_t kept, size_t count, bool says_how_many) {
  if (count == 0) return {};
  const std::vector<Cores> lanes = Lanes(batch.test, batch.settings, count);
  if (says_how_many) Say(fmt::format("{}, {} at a time", Plural(count, "run"), lanes.size()));
  const Cores all = OwnCores();
  std::vector<RunRecord> records(count);
  ParallelFor(count, lanes.size(), [&](size_t run, size_t lane) {
    MoveTo(lanes[lane]);
    records[run] = RunAnew(batch, kept + run, false);
  });
  MoveTo(all);
  return records;
}

}  // namespace

CellResult RunCase(const Batch& batch, size_t count,
                   const std::function<void(const RunResult&)>& show) {
  std::vector<CellResult> results;
  EarlierRuns pool;  // Empty unless the latest run wants another.
  bool is_too_noisy = false;
  const size_t seeds = SeedsOf(batch.test, batch.settings).size();
  const auto judge = [&](const RunRecord& run) {
    const RunResult result = ReportRun(run, batch.test,
                                       {.strict = batch.settings.strict,
                                        .has_pairs = batch.test.baseline.has_value(),
                                        .earlier = pool});
    show(result);
    // One program has few samples for each construct, so those of all seeds are pooled.
    const bool has_seeds_left = results.size() + 1 < std::min(count, seeds);
    pool = result.WantsMoreRuns() || has_seeds_left ? result.ToPool() : EarlierRuns();
    is_too_noisy = result.IsTooNoisy();
    const bool was_stopped = IsInterrupted() && !run.failure.empty();
    results.push_back(was_stopped ? CellResult{.reason = "the run was stopped before it was judged"}
                                  : Decide({&result, 1}));
  };
  const std::vector<fs::path> kept = KeptRuns(batch, count);
  // All runs first: analysis would take CPU from the workloads.
  const std::vector<RunRecord> fresh = NewRuns(batch, kept.size(), count - kept.size(), count > 1);
  for (const fs::path& folder : kept) {
    pool = PooledWith(folder);
    judge({.folder = folder});
  }
  std::ranges::for_each(fresh, judge);
  bool is_alone = false;
  while (true) {
    CellResult result = Decide(results);
    if (IsInterrupted() || result.outcome == CellOutcome::kFails) return result;
    if (!pool.empty()) {
      Say("the result is not precise enough yet, so the test runs again and its runs are judged "
          "together");
      judge(RunAnew(batch, results.size(), is_alone));
      continue;
    }
    // One that has an overhead has already taken all the pairs that could help.
    const bool has_tried = result.is_disturbed ? is_alone || is_too_noisy || result.overhead
                                               : results.size() >= kMostRunsForABug;
    if (result.outcome != CellOutcome::kUndecided || has_tried) return result;
    is_alone |= result.is_disturbed;
    Say(fmt::format("the result is undecided, so the test runs again{}",
                    is_alone ? ", alone" : ""));
    judge(RunAnew(batch, results.size(), is_alone));
  }
}

}  // namespace stackproof
