#include "gtest_scenarios/paired/overhead_verdict.h"

#include <algorithm>

#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "analysis/verdict/tolerance.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/paired/overhead_runs.h"
#include "gtest_scenarios/suite/input_digest.h"

namespace stackproof {
namespace {

AssertionResult JudgeBudget(const Budget& budget, const Overhead& overhead) {
  const OverheadFigure& figure = *budget.figure;
  const Estimate& measured = overhead.*figure.estimate;
  AssertionResult check = {.kind = "budget",
                           .place = budget.place,
                           .name = fmt::format("budget: {}", figure.title),
                           .subject = "the upper end of its interval",
                           .unit = std::string(Trim(figure.unit))};
  if (measured.low <= budget.most && budget.most < measured.high) {
    check.message = fmt::format(
        "cannot tell: after {} pairs it is {}, on both sides of its budget of {}{}",
        overhead.pairs.size(), DescribeEstimate(measured, figure.unit), budget.most, figure.unit);
  } else {
    CompareToBounds(check, measured.high, {.max = budget.most});
  }
  return check;
}

int Badness(const RunResult& run) { return static_cast<int>(run.verdict()); }

}  // namespace

RunResult JudgePairs(const fs::path& folder, const Scenario& scenario,
                     const std::function<RunResult(const fs::path&)>& judge) {
  if (!fs::exists(folder / kOverheadFileName))
    Fail("its runs were not finished, or not all measured");
  const Overhead overhead = ReadOverheadJson(ParseStoredJson(ReadFile(folder / kOverheadFileName)));
  std::vector<RunResult> runs;
  for (const fs::path& run : Glob(folder, fmt::format("*{}", kProfiledSuffix)))
    runs.push_back(judge(run));
  if (runs.size() != overhead.pairs.size())
    Fail("{} of its {} profiled runs are there", runs.size(), overhead.pairs.size());

  const auto failed = std::ranges::count(runs, Verdict::kFailed, &RunResult::verdict);
  RunResult result = std::move(*std::ranges::max_element(runs, {}, Badness));
  const fs::path shown = result.profiles_path;
  result.profiles_path = folder.string();
  // The scoreboard tells a limit from a bug by it.
  fs::copy_file(shown / kScenarioFileName, Vacated(folder / kScenarioFileName));
  result.notes.push_back(fmt::format(
      "{} of {} profiles {}; shown here: {}", failed > 0 ? failed : std::ssize(runs), runs.size(),
      failed > 0 ? "failed, so the overhead does not count" : "passed", shown.filename().string()));
  if (failed > 0) return result;

  Append(result.notes, DescribeOverhead(overhead));
  BlockResult budgets = {
      .notes = {"the budget's lines are those of " + scenario.config_file.string()}};
  for (const Budget& budget : scenario.cell->adapter().budgets)
    budgets.assertions.push_back(JudgeBudget(budget, overhead));
  if (!budgets.assertions.empty()) result.blocks.push_back(std::move(budgets));
  return result;
}

}  // namespace stackproof
