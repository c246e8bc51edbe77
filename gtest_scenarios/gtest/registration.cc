// Turns scenarios into GoogleTest tests, and GoogleTest's result into an exit code.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/discovery.h"
#include "gtest_scenarios/gtest/ctest_listing.h"
#include "gtest_scenarios/gtest/images.h"
#include "gtest_scenarios/gtest/jobs.h"
#include "gtest_scenarios/gtest/whole_pass.h"
#include "gtest_scenarios/pass/selection.h"
#include "gtest_scenarios/pass/test_process.h"
#include "gtest_scenarios/runner/tally.h"
#include "stackproof/scenarios.h"

namespace stackproof {
namespace {

constexpr std::string_view kListForCtest = "--stackproof_list_for_ctest";
constexpr std::string_view kListImages = "--stackproof_list_images";
constexpr std::string_view kStrictFlag = "--strict";

constexpr std::string_view kHelp = R"(
Each folder of scenarios/, and each cell of an adapter in scenarios/_profilers/, becomes a test
called NAME.Profile. --strict is the same as STACKPROOF_STRICT=1. Environment variables:
  TEST_SCENARIOS=REGEX  TEST_RUN_SECS=N  FLAKINESS_RUNS=N  NETWORK_HOST=YES  DDTRACE_INSTALL_URL=URL
  STACKPROOF_ROOT=DIR  STACKPROOF_ENGINE=docker|podman|host  STACKPROOF_ROOT_IMAGE=IMAGE
  STACKPROOF_STRICT=1  STACKPROOF_ALLOW_PRIVILEGED=1  STACKPROOF_RESUME=1
  STACKPROOF_PEERS=ADAPTER,...  STACKPROOF_CATALOGUE=DIR  STACKPROOF_BASE='NAME=VALUE ...'
  STACKPROOF_HUNT=SECONDS  STACKPROOF_SEED=N
Example:
  FLAKINESS_RUNS=10 stackproof-scenarios --gtest_filter='python_cpu.Flakiness'
)";

constexpr std::string_view kPassHelp = R"(  stackproof-scenarios --jobs auto --label quick

With any flag below except --list and --resume, stackproof builds the images first, runs the tests
side by side, and writes a scoreboard into data/.
)";

// One for each adapter's cells of a generated behaviour, under the name of the first.
void AddHunts(std::vector<CaseTest>& cases) {
  std::vector<CaseTest> hunts;
  for (const CaseTest& test : cases) {
    const Case& cell = *test.scenario;
    if (test.kind != TestKind::kProfile || !cell.generator) continue;
    const auto same = std::ranges::find_if(hunts, [&](const CaseTest& hunt) {
      return hunt.scenario->offer == cell.offer && hunt.scenario->id.behaviour == cell.id.behaviour;
    });
    if (same == hunts.end()) {
      hunts.push_back({test.scenario, test.settings, TestKind::kHunt});
    } else {
      same->other_modes.push_back(test.scenario);
    }
  }
  Append(cases, hunts);
}

std::vector<CaseTest> FindCases(const Settings& settings) {
  std::vector<CaseTest> cases;
  if (settings.root.empty()) return cases;
  for (Case& found :
       DiscoverCases(settings.scenarios_folder(), settings.catalogue, settings.scenario_regex)) {
    const auto scenario = std::make_shared<const Case>(std::move(found));
    cases.push_back({scenario, settings});
    if (settings.flakiness_runs) cases.push_back({scenario, settings, TestKind::kFlakiness});
    if (!settings.base.empty()) cases.push_back({scenario, settings, TestKind::kCompare});
  }
  if (settings.hunt_seconds) AddHunts(cases);
  return cases;
}

// TEST_P would put the scenario last in the test's name, where `python*` does not find it, and
// refuses dots. RegisterTest takes any name but does not feed GetParam(); this factory does.
void Register(const CaseTest& test) {
  const auto factory =
      std::make_shared<testing::internal::ParameterizedTestFactory<ScenarioTest>>(test);
  testing::RegisterTest(test.scenario->id.test.c_str(), std::string(test.test_name()).c_str(),
                        nullptr, testing::PrintToString(test).c_str(),
                        Printable(test.scenario->expectation_file.string()).c_str(), 1,
                        [factory] { return static_cast<ScenarioTest*>(factory->CreateTest()); });
}

// With --gtest_repeat=-1 the tests would go on for ever, each refusing to run.
class StopOnInterrupt final : public testing::EmptyTestEventListener {
  void OnTestIterationStart(const testing::UnitTest& /*tests*/, int iteration) override {
    if (iteration == 0 || !IsInterrupted()) return;
    Tally::OfThisProcess().Conclude();
    RaiseCaughtSignal();
  }
};

// Tells the pass that started this process how its one test ended.
class TellOnTestEnd final : public testing::EmptyTestEventListener {
 public:
  explicit TellOnTestEnd(fs::path folder) : folder_(std::move(folder)) {}

 private:
  // Of several repeats, a failure is what counts.
  void OnTestEnd(const testing::TestInfo& test) override {
    if (!has_failed_) TellPass(*test.result(), Tally::OfThisProcess().page(), folder_);
    has_failed_ |= test.result()->Failed();
  }

  fs::path folder_;
  bool has_failed_ = false;
};

int RunAll(const std::vector<CaseTest>& cases, const std::optional<std::string>& result_folder) {
  for (const CaseTest& test : cases) Register(test);
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  tests.listeners().Append(new StopOnInterrupt);
  if (result_folder) tests.listeners().Append(new TellOnTestEnd(*result_folder));
  const int result = RUN_ALL_TESTS();
  Tally::OfThisProcess().Conclude();
  RaiseCaughtSignal();
  if (result != 0 || GTEST_FLAG_GET(list_tests)) return result;
  // One of GoogleTest's own shards may be empty.
  if (tests.test_to_run_count() == 0) return 0;
  return tests.skipped_test_count() == tests.test_to_run_count() ? kExitAllSkipped : 0;
}

// What is left of the command line once GoogleTest has taken its flags.
class OwnArguments {
 public:
  OwnArguments(int argc, char** argv) : left_(argv + 1, argv + argc) {}

  bool Take(std::string_view flag) { return std::erase(left_, flag) > 0; }

  std::optional<std::string> TakeValue(std::string_view prefix) {
    const auto found =
        std::ranges::find_if(left_, [&](const auto& each) { return each.starts_with(prefix); });
    if (found == left_.end()) return std::nullopt;
    std::string value = found->substr(prefix.size());
    left_.erase(found);
    return value;
  }

  // A main() of the user's own may have arguments of its own, and so has none of a pass.
  PassFlags Rest(bool are_all_ours) const {
    // GoogleTest would print its help for a misspelt flag, run nothing, and exit 0.
    for (const std::string& argument : left_) {
      if (argument.starts_with("--gtest")) Fail("unknown flag {}; see --help", argument);
    }
    return are_all_ours ? ParsePassFlags(left_) : PassFlags();
  }

 private:
  std::vector<std::string> left_;
};

int RunSelection(OwnArguments arguments, std::span<const std::string> of_googletest,
                 const fs::path& default_root, bool owns_arguments) {
  const bool lists_for_ctest = arguments.Take(kListForCtest);
  const bool lists_images = arguments.Take(kListImages);
  const std::optional<std::string> result_folder = arguments.TakeValue(kResultFlag);
  // As variables, so that each test's process and the matchers of the same program see them too.
  if (arguments.Take(kStrictFlag)) setenv("STACKPROOF_STRICT", "1", 1);
  const PassFlags flags = arguments.Rest(owns_arguments);
  if (flags.resumes) setenv("STACKPROOF_RESUME", "1", 1);
  if (GTEST_FLAG_GET(repeat) == 0) Fail("--gtest_repeat=0 would run nothing");

  const Settings settings = ReadSettings(default_root);
  std::vector<CaseTest> cases = FindCases(settings);
  if (lists_for_ctest) {
    std::cout << CtestListing(cases, fs::read_symlink("/proc/self/exe"));
    return 0;
  }
  if (GTEST_FLAG_GET(list_tests) && !flags.wants_pass) return RunAll(cases, result_folder);
  // Before GoogleTest runs, which would print that all of no tests passed.
  const std::vector<TestJob> jobs = SelectJobs(FilteredJobs(cases), flags);
  if (flags.only_lists) {
    for (const TestJob& job : jobs) {
      std::cout << Printable(fmt::format("{:<48} {}", job.name, fmt::join(job.labels, " ")))
                << '\n';
    }
    return 0;
  }
  std::set<std::string> selected;
  for (const TestJob& job : jobs) selected.insert(job.gtest_name);
  std::erase_if(cases, [&](const CaseTest& test) { return !selected.contains(test.gtest_name()); });
  if (lists_images) {
    BuildImages(cases, true);
    return 0;
  }
  return flags.wants_pass && !GTEST_FLAG_GET(list_tests)
             ? RunPass(cases, jobs, flags, settings, of_googletest)
             : RunAll(cases, result_folder);
}

int Run(int argc, char** argv, const fs::path& default_root, bool owns_arguments) {
  std::vector<std::string> given(argv + 1, argv + argc);
  const auto has = [&](std::string_view flag) { return std::ranges::count(given, flag) > 0; };
  if (has("--version")) {
    std::cout << "stackproof-scenarios (stackproof) " STACKPROOF_VERSION "\n";
    return 0;
  }
  try {
    testing::InitGoogleMock(&argc, argv);
    if (has("--help") || has("-h")) {
      std::cout << kHelp << (owns_arguments ? std::string(kPassHelp) + DescribePassFlags() : "");
      return 0;
    }
    std::erase_if(given, [&](const std::string& argument) {
      return std::find(argv, argv + argc, argument) != argv + argc;
    });
    return RunSelection({argc, argv}, given, default_root, owns_arguments);
  } catch (const std::exception& error) {
    std::cerr << "stackproof: " << Printable(error.what()) << '\n';
    return 1;
  }
}

}  // namespace

int RunScenarioTests(int argc, char** argv, const fs::path& default_root) {
  return Run(argc, argv, default_root, false);
}

int ScenarioMain(int argc, char** argv, const fs::path& default_root) {
  return Run(argc, argv, default_root, true);
}

}  // namespace stackproof
