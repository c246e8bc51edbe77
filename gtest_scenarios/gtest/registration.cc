// Turns scenarios into GoogleTest tests, and GoogleTest's result into an exit code.

#include <fnmatch.h>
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
#include "gtest_scenarios/gtest/scenario_fixture.h"
#include "gtest_scenarios/runner/tally.h"
#include "stackproof/scenarios.h"

namespace stackproof {
namespace {

constexpr std::string_view kListForCtest = "--stackproof_list_for_ctest";
constexpr std::string_view kListImages = "--stackproof_list_images";
constexpr std::string_view kBuildImages = "--stackproof_build_images";
constexpr std::string_view kStrictFlag = "--strict";

constexpr std::string_view kHelp = R"(
Each folder of scenarios/, and each cell of an adapter in scenarios/_profilers/, is the test
NAME.Profile. --strict is STACKPROOF_STRICT=1. Variables:
  TEST_SCENARIOS=REGEX  TEST_RUN_SECS=N  FLAKINESS_RUNS=N  NETWORK_HOST=YES  DDTRACE_INSTALL_URL=URL
  STACKPROOF_ROOT=DIR  STACKPROOF_ENGINE=docker|podman|host  STACKPROOF_ROOT_IMAGE=IMAGE
  STACKPROOF_STRICT=1  STACKPROOF_ALLOW_PRIVILEGED=1  STACKPROOF_RESUME=1
  STACKPROOF_PEERS=ADAPTER,...  STACKPROOF_CATALOGUE=DIR  STACKPROOF_BASE='NAME=VALUE ...'
  STACKPROOF_HUNT=SECONDS  STACKPROOF_SEED=N
Example:
  FLAKINESS_RUNS=10 stackproof-scenarios --gtest_filter='python_cpu.Flakiness'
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

std::vector<CaseTest> FindCases(const fs::path& default_root) {
  const Settings settings = ReadSettings(default_root);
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

bool MatchesAny(std::string_view patterns, const std::string& name) {
  return std::ranges::any_of(Split(patterns, ':'), [&](std::string_view pattern) {
    return fnmatch(std::string(pattern).c_str(), name.c_str(), FNM_NOESCAPE) == 0;
  });
}

// GoogleTest does not tell us, so we look.
bool FilterSelects(const std::string& name) {
  const std::string filter = GTEST_FLAG_GET(filter);
  const size_t dash = filter.find('-');
  return MatchesAny(dash == 0 ? "*" : filter.substr(0, dash), name) &&
         (dash == std::string::npos || !MatchesAny(filter.substr(dash + 1), name));
}

// With --gtest_repeat=-1 the tests would go on for ever, each refusing to run.
class StopOnInterrupt final : public testing::EmptyTestEventListener {
  void OnTestIterationStart(const testing::UnitTest& /*tests*/, int iteration) override {
    if (iteration == 0 || !IsInterrupted()) return;
    Tally::OfThisProcess().Conclude();
    RaiseCaughtSignal();
  }
};

// Of all shards: one that is empty is fine if others have work.
bool FilterSelectsAny() {
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  for (int s = 0; s < tests.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *tests.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const std::string name = fmt::format("{}.{}", suite.name(), suite.GetTestInfo(t)->name());
      const bool is_disabled = MatchesAny("DISABLED_*:*[./]DISABLED_*", name) &&
                               !GTEST_FLAG_GET(also_run_disabled_tests);
      if (FilterSelects(name) && !is_disabled) return true;
    }
  }
  return false;
}

// Before GoogleTest runs, which would print that all of no tests passed.
void RefuseAnEmptySelection() {
  if (GTEST_FLAG_GET(list_tests) || FilterSelectsAny()) return;
  if (testing::UnitTest::GetInstance()->total_test_count() == 0) {
    Fail("there is no scenarios/ folder here; set STACKPROOF_ROOT to the folder that has one");
  }
  Fail("--gtest_filter=\"{}\" selects no test; --gtest_list_tests shows them all",
       GTEST_FLAG_GET(filter));
}

int RunAll() {
  RefuseAnEmptySelection();
  testing::UnitTest::GetInstance()->listeners().Append(new StopOnInterrupt);
  const int result = RUN_ALL_TESTS();
  Tally::OfThisProcess().Conclude();
  RaiseCaughtSignal();
  if (result != 0 || GTEST_FLAG_GET(list_tests)) return result;
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (tests.test_to_run_count() == 0) return 0;
  return tests.skipped_test_count() == tests.test_to_run_count() ? kExitAllSkipped : 0;
}

// A main() of the user's own may have arguments of its own.
int Run(int argc, char** argv, const fs::path& default_root, bool owns_arguments) {
  const auto has = [&](std::string_view flag) {
    return std::find(argv, argv + argc, flag) != argv + argc;
  };
  const bool wants_help = has("--help") || has("-h");
  if (has("--version")) {
    std::cout << "stackproof-scenarios (stackproof) " STACKPROOF_VERSION "\n";
    return 0;
  }
  try {
    testing::InitGoogleMock(&argc, argv);
    if (wants_help) {
      std::cout << kHelp;
      return 0;
    }
    // As a variable, so that the matchers of the same program see it too.
    if (has(kStrictFlag)) setenv("STACKPROOF_STRICT", "1", 1);
    std::vector<CaseTest> cases = FindCases(default_root);
    if (has(kListForCtest)) {
      std::cout << CtestListing(cases, fs::read_symlink("/proc/self/exe"));
      return 0;
    }
    if (has(kListImages) || has(kBuildImages)) {
      std::erase_if(cases, [](const CaseTest& test) {
        return !FilterSelects(fmt::format("{}.{}", test.scenario->id.test, test.test_name()));
      });
      BuildImages(cases, has(kListImages));
      RaiseCaughtSignal();
      return 0;
    }
    // GoogleTest would print its help for a misspelt flag, run nothing, and exit 0.
    for (const std::string_view argument : std::span(argv, static_cast<size_t>(argc)).subspan(1)) {
      if (argument.starts_with("--gtest") || (owns_arguments && argument != kStrictFlag)) {
        Fail("unknown {} {}; see --help", argument.starts_with('-') ? "flag" : "argument",
             argument);
      }
    }
    if (GTEST_FLAG_GET(repeat) == 0) Fail("--gtest_repeat=0 would run nothing");
    for (const CaseTest& test : cases) Register(test);
    return RunAll();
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
