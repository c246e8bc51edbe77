#include "gtest_scenarios/gtest/whole_pass.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "gtest_scenarios/gtest/images.h"
#include "gtest_scenarios/pass/junit.h"
#include "gtest_scenarios/pass/scheduler.h"
#include "gtest_scenarios/pass/summary.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

// GoogleTest's flags that are about all tests, which no one test's process can follow.
void TakeOverFromGoogleTest(PassFlags& flags) {
  if (!GetEnv("GTEST_TOTAL_SHARDS").empty())
    Fail("GTEST_TOTAL_SHARDS cannot be used with --jobs; use --shard I/N instead");
  flags.stops_on_failure |= GTEST_FLAG_GET(fail_fast);
  const std::string output = GTEST_FLAG_GET(output);
  if (output.empty() || !flags.junit.empty()) return;
  constexpr std::string_view kXml = "xml:";
  if (!output.starts_with(kXml) || output.ends_with('/') || output == kXml)
    Fail("with --jobs, --gtest_output must be xml:FILE, not {}", output);
  flags.junit = fs::absolute(output.substr(kXml.size()));
}

}  // namespace

int RunPass(const std::vector<CaseTest>& cases, std::vector<TestJob> jobs, PassFlags flags,
            const Settings& settings, std::span<const std::string> arguments) {
  TakeOverFromGoogleTest(flags);
  // Now, so that a bad path is refused at once, and no earlier pass's file stands for this one.
  std::vector<JobResult> results(jobs.size());
  std::ranges::transform(jobs, results.begin(), [](const TestJob& job) { return JobResult{job}; });
  if (!flags.junit.empty()) WriteJunit(results, flags.junit);
  if (jobs.empty()) {
    Say("this shard has no tests, because all the selected tests are in other shards");
    return 0;
  }
  const InterruptScope interrupts;
  BuildImages(cases, false);
  results = RunJobs(std::move(jobs), flags, arguments);
  std::ranges::sort(results, {}, [](const JobResult& result) { return result.job.name; });
  if (!flags.junit.empty()) WriteJunit(results, flags.junit);
  const int code = Summarize(results, settings);
  if (IsInterrupted()) Say("Stopped. To continue, run the same command with --resume.");
  RaiseCaughtSignal();
  return code;
}

}  // namespace stackproof
