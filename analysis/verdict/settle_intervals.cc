#include "analysis/verdict/settle_intervals.h"

#include <fmt/format.h>

#include "analysis/intervals/weigh.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string WhyOpen(const Weighed& weighed) {
  if (weighed.ruling == Ruling::kWantsMoreRuns)
    return fmt::format("the result is still open after {}; another run may decide it",
                       Plural(weighed.runs, "run"));
  return fmt::format(
      "the result is still open after {}, because the profiler is too noisy; raise run_secs to "
      "make the runs {:.1f} times as long",
      Plural(weighed.runs, "run"), weighed.runs_needed / static_cast<double>(weighed.runs));
}

void SettleOne(const EarlierRuns& earlier, AssertionResult& check) {
  // A doubt about a failure stands, as the opposite is not proved either.
  if (!check.evidence || check.outcome == Outcome::kUnjudged || check.doubt) return;
  std::vector<RunTallies>& runs = check.evidence->runs;
  if (const auto found = earlier.find(check.key()); found != earlier.end())
    runs.insert(runs.begin(), found->second.begin(), found->second.end());
  Weighed& weighed = check.weighed.emplace(Weigh(*check.evidence));
  // A second's profile cannot prove that it is right, so it is enough that it does not look wrong.
  if (check.is_coarse && !weighed.is_likely_off) weighed.ruling = Ruling::kHolds;
  check.outcome = weighed.ruling == Ruling::kHolds ? Outcome::kHolds : Outcome::kFails;
  if (weighed.ruling >= Ruling::kWantsMoreRuns) check.disturbance = WhyOpen(weighed);
}

}  // namespace

void SettleIntervals(const EarlierRuns& earlier, RunResult& run) {
  for (BlockResult& block : run.blocks) {
    for (AssertionResult& check : block.assertions) SettleOne(earlier, check);
  }
}

}  // namespace stackproof
