#include "gtest_scenarios/gtest/jobs.h"

#include <fnmatch.h>

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/machine_facts.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

bool MatchesAny(std::string_view patterns, const std::string& name) {
  return std::ranges::any_of(Split(patterns, ':'), [&](std::string_view pattern) {
    return fnmatch(std::string(pattern).c_str(), name.c_str(), FNM_NOESCAPE) == 0;
  });
}

// GoogleTest does not tell us, so we look.
bool FilterSelects(const std::string& name) {
  const std::string filter = GTEST_FLAG_GET(filter);
  const size_t dash = filter.find('-');
  const bool is_disabled =
      MatchesAny("DISABLED_*:*[./]DISABLED_*", name) && !GTEST_FLAG_GET(also_run_disabled_tests);
  return MatchesAny(dash == 0 ? "*" : filter.substr(0, dash), name) && !is_disabled &&
         (dash == std::string::npos || !MatchesAny(filter.substr(dash + 1), name));
}

}  // namespace

TestJob JobOf(const CaseTest& test) {
  static const Regex kFitsCtest(R"([\w.+-]+)");
  static const uint64_t kCpus = UsableCpus();
  const Case& scenario = *test.scenario;
  const CaseId& id = scenario.id;
  const auto named = [&](const std::string& suite) {
    return fmt::format("{}.{}", suite, test.test_name());
  };
  TestJob job = {
      // People type the folder's name after -R, and CTest has no trouble with a hyphen.
      .name = named(kFitsCtest.MatchesAllOf(id.scenario) ? id.scenario : id.test),
      .gtest_name = test.gtest_name(),
      .labels = {scenario.labels.begin(), scenario.labels.end()},
      .seconds = test.kind == TestKind::kHunt
                     ? test.settings.hunt_seconds.value_or(0)
                     : SecondsOf(scenario, test.settings) * static_cast<double>(test.run_count()),
      .after = scenario.follows_same_run ? named(scenario.same_run.front()) : "",
      .is_scored = test.is_scored(),
      .scenario = test.scenario};
  job.labels.insert("scenario");
  // A flakiness test spreads its own runs over the cores, and a comparison must not meet a changing
  // load.
  if (const auto cores = CoresOf(scenario, test.settings); cores && test.kind == TestKind::kProfile)
    job.cores = std::min(*cores, kCpus);
  return job;
}

std::vector<TestJob> FilteredJobs(const std::vector<CaseTest>& cases) {
  std::vector<TestJob> jobs;
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  for (int s = 0; s < tests.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *tests.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const std::string name = fmt::format("{}.{}", suite.name(), suite.GetTestInfo(t)->name());
      if (FilterSelects(name)) jobs.push_back({name, name});
    }
  }
  for (const CaseTest& test : cases) {
    if (FilterSelects(test.gtest_name())) jobs.push_back(JobOf(test));
  }
  if (!jobs.empty()) return jobs;
  if (cases.empty() && tests.total_test_count() == 0)
    Fail("there is no scenarios/ folder here; set STACKPROOF_ROOT to the folder that has one");
  Fail("--gtest_filter=\"{}\" selects no test; --gtest_list_tests shows them all",
       GTEST_FLAG_GET(filter));
}

}  // namespace stackproof
