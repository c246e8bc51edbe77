#include "gtest_scenarios/runner/tally.h"

#include "analysis/report/cell_summary.h"
#include "analysis/report/html/page.h"
#include "analysis/report/statistics_text.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {

fs::path PublishPage(std::span<const RunSet> sets, const std::string& name,
                     const Settings& settings) {
  fs::path path = settings.NewReportPath(name);
  try {
    fs::create_directories(settings.data_folder());
    WritePage(sets, path);
    Print(Printable("report: " + path.string()));
  } catch (const std::exception& error) {
    Print("the report could not be written: " + Printable(error.what()));
  }
  return path;
}

Tally& Tally::OfThisProcess() {
  static Tally tally;
  return tally;
}

void Tally::Add(const std::string& test, const RunSet& set, const Settings& settings) {
  settings_ = settings;
  Test& all = tests_.try_emplace(test, Test{{set.name, set.description}}).first->second;
  ++all.repeats;
  for (const RunResult& run : set.runs) all.set.Add(run);
}

void Tally::Conclude() const {
  std::vector<RunSet> sets;
  bool has_repeats = false;
  std::vector<std::string> undecided;
  for (const auto& [name, test] : tests_) {
    if (Decide(test.set.runs).outcome == CellOutcome::kUndecided) undecided.push_back(name);
    sets.push_back(test.set);
    if (test.repeats == 1) continue;
    has_repeats = true;
    Say(fmt::format("{}, over {} repeats:", name, test.repeats));
    Print(DescribeRuns(test.set));
  }
  if (!undecided.empty())
    Say(fmt::format("{} ended as undecided, which counts as skipped: {}",
                    Plural(undecided.size(), "test"), Join(undecided)));
  if (sets.size() > 1 || has_repeats) PublishPage(sets, "suite", settings_);
}

}  // namespace stackproof
