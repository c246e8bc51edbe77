#include "gtest_scenarios/gtest/ctest_listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/support/json_output.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/suite/schedule.h"
#include "stackproof/scenarios.h"

namespace stackproof {
namespace {

// A bracket argument, inside which CMake expands nothing.
std::string Literal(const std::string& text) {
  std::string fence = "=";
  while ((text + "]").find("]" + fence + "]") != std::string::npos) fence += '=';
  return fmt::format("[{0}[{1}]{0}]", fence, text);
}

// CTest's own affinity does nothing where it was built with the system's libuv, as Debian's is.
// So cores are also resources, which it hands out and each test moves to.
std::string CoresAsResources() {
  Cores cores = OwnCores();
  cores.resize(UsableCpus());
  Json ids = Json::array();
  for (const unsigned core : cores) ids.push_back({{"id", std::to_string(core)}});
  const Json spec = {{"version", {{"major", 1}, {"minor", 0}}},
                     {"local", Json::array({{{"stackproof_cores", ids}}})}};
  return fmt::format(
      "set(CTEST_RESOURCE_SPEC_FILE \"${{CMAKE_CURRENT_LIST_DIR}}/cores-{}-from-{}.json\")\n"
      "file(CONFIGURE OUTPUT \"${{CTEST_RESOURCE_SPEC_FILE}}\" CONTENT {})\n",
      cores.size(), cores.front(), Literal(Serialize(spec, -1)));
}

std::string SharingOf(const CaseTest& test) {
  const auto cores = CoresOf(*test.scenario, test.settings);
  // A flakiness test spreads its own runs over the cores, and a comparison must not meet a changing
  // load.
  if (!cores || test.kind != TestKind::kProfile) return "RUN_SERIAL TRUE";
  if (*cores == 0) return "PROCESSORS 1";
  return fmt::format(
      "PROCESSORS {0} PROCESSOR_AFFINITY TRUE RESOURCE_GROUPS {0},stackproof_cores:1",
      std::min(*cores, UsableCpus()));
}

}  // namespace

std::string CtestListing(const std::vector<CaseTest>& cases, const fs::path& program) {
  static const Regex kFitsCtest(R"([\w.+-]+)");
  std::string code;
  for (const CaseTest& test : cases) {
    const Case& scenario = *test.scenario;
    // People type the folder's name after -R, and CTest has no trouble with a hyphen.
    const std::string name = Literal(fmt::format(
        "{}.{}",
        kFitsCtest.MatchesAllOf(scenario.id.scenario) ? scenario.id.scenario : scenario.id.test,
        test.test_name()));
    std::set<std::string> labels(scenario.labels.begin(), scenario.labels.end());
    labels.insert("scenario");
    code += fmt::format(
        "add_test({} {} {})\n", name, Literal(program.string()),
        Literal(fmt::format("--gtest_filter={}.{}", scenario.id.test, test.test_name())));
    code += fmt::format(
        "set_tests_properties({} PROPERTIES {} COST {} SKIP_RETURN_CODE {} LABELS {} "
        "WORKING_DIRECTORY {})\n",
        name, SharingOf(test),
        test.kind == TestKind::kHunt
            ? test.settings.hunt_seconds.value_or(0)
            : SecondsOf(scenario, test.settings) * static_cast<double>(test.run_count()),
        kExitAllSkipped, Literal(Join(std::vector(labels.begin(), labels.end()), ";")),
        Literal(fs::current_path().string()));
    if (scenario.follows_same_run) {
      code +=
          fmt::format("set_tests_properties({} PROPERTIES DEPENDS {})\n", name,
                      Literal(fmt::format("{}.{}", scenario.same_run.front(), test.test_name())));
    }
  }
  return code.find("RESOURCE_GROUPS") == std::string::npos ? code : code + CoresAsResources();
}

void ClaimCores() {
  Cores cores;
  while (true) {
    // "id:3,slots:1"
    const std::string grant =
        GetEnv(fmt::format("CTEST_RESOURCE_GROUP_{}_STACKPROOF_CORES", cores.size()));
    const auto core =
        grant.empty() ? std::nullopt : ParseInteger<unsigned>(Split(grant, ',').front().substr(3));
    if (!core) break;
    cores.push_back(*core);
  }
  if (!cores.empty()) MoveTo(cores);
}

}  // namespace stackproof
