#include "analysis/assess/pairs.h"

#include <algorithm>

#include "analysis/report/cell_summary.h"
#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

AssertionResult JudgeBudget(const Budget& budget, const Overhead& overhead) {
  const OverheadFigure& figure =
      *std::ranges::find(overhead.figures(), budget.figure->key, &OverheadFigure::key);
  const Estimate& measured = overhead.*figure.estimate;
  AssertionResult check = {.kind = "budget",
                           .place = budget.place,
                           .id = fmt::format("budget.{}", figure.key),
                           .name = fmt::format("budget: {}", figure.title),
                           .subject = "the upper end of its interval",
                           .unit = std::string(Trim(figure.unit))};
  CompareToBounds(check, measured.high, {.max = budget.most});
  if (measured.low <= budget.most && !check.holds()) {
    check.disturbance = fmt::format(
        "cannot tell: after {} pairs of runs the cost is {}, which may be under or over its budget "
        "of {}{}",
        overhead.pairs.size(), DescribeEstimate(measured, figure.unit), budget.most, figure.unit);
  }
  return check;
}

}  // namespace

std::vector<fs::path> ProfiledRunsIn(const RunFolder& folder) {
  std::vector<fs::path> runs;
  for (const std::string& name : folder.run_file_names()) {
    if (FolderOf(name).ends_with(kProfiledSuffix)) runs.push_back(folder.PathOf(FolderOf(name)));
  }
  return runs;
}

RunResult AssessPairs(const Expectation& expectation, const RunFolder& folder,
                      const AssessOptions& options) {
  const fs::path figures = folder.PathOf(std::string(kOverheadFileName));
  if (!fs::exists(figures)) {
    return {.expectation_path = expectation.path,
            .profiles_path = folder.path().string(),
            .problems = {"its runs were not finished, or not all measured"}};
  }
  const Overhead overhead = WithStoredJson(figures, ReadOverheadJson);
  Expectation of_each = expectation;
  of_each.is_paired = false;
  std::vector<RunResult> runs;
  for (const fs::path& run : ProfiledRunsIn(folder))
    runs.push_back(AssessRun(of_each, RunFolder(run, folder.format()), options));
  if (runs.empty() || runs.size() != overhead.pairs.size())
    Fail("the folder has {} of its {} profiled runs", runs.size(), overhead.pairs.size());

  const CellResult all = Decide(runs);
  const auto failed = std::ranges::count_if(runs, &RunResult::failed);
  const auto passed = std::ranges::count_if(runs, &RunResult::passed);
  RunResult result = *std::ranges::find(runs, all.folder.string(), &RunResult::profiles_path);
  result.profiles_path = folder.path().string();
  result.faults = all.faults;
  result.notes.push_back(
      fmt::format("{} of {} profiles {}; shown here: {}", failed > 0 ? failed : passed, runs.size(),
                  failed > 0 ? "failed, so the overhead does not count" : "passed",
                  all.folder.filename().string()));
  if (failed > 0 || all.is_disturbed) return result;

  result.overhead = overhead;
  Append(result.notes, DescribeOverhead(overhead));
  result.has_budget = !expectation.budgets.empty();
  if (result.has_budget) result.blocks.emplace_back();
  for (const Budget& budget : expectation.budgets)
    result.blocks.back().assertions.push_back(JudgeBudget(budget, overhead));
  return result;
}

}  // namespace stackproof
