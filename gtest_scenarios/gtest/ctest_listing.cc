#include "gtest_scenarios/gtest/ctest_listing.h"

#include <fmt/format.h>

#include "analysis/support/json_output.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/gtest/jobs.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/machine_facts.h"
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
  const Cores cores = UsableCores();
  Json ids = Json::array();
  for (const unsigned core : cores) ids.push_back({{"id", std::to_string(core)}});
  const Json spec = {{"version", {{"major", 1}, {"minor", 0}}},
                     {"local", Json::array({{{"stackproof_cores", ids}}})}};
  return fmt::format(
      "set(CTEST_RESOURCE_SPEC_FILE \"${{CMAKE_CURRENT_LIST_DIR}}/cores-{}-from-{}.json\")\n"
      "file(CONFIGURE OUTPUT \"${{CTEST_RESOURCE_SPEC_FILE}}\" CONTENT {})\n",
      cores.size(), cores.front(), Literal(Serialize(spec, -1)));
}

std::string SharingOf(const TestJob& job) {
  if (!job.cores) return "RUN_SERIAL TRUE";
  if (*job.cores == 0) return "PROCESSORS 1";
  return fmt::format(
      "PROCESSORS {0} PROCESSOR_AFFINITY TRUE RESOURCE_GROUPS {0},stackproof_cores:1", *job.cores);
}

}  // namespace

std::string CtestListing(const std::vector<CaseTest>& cases, const fs::path& program) {
  std::string code;
  for (const CaseTest& test : cases) {
    const TestJob job = JobOf(test);
    const std::string name = Literal(job.name);
    code += fmt::format("add_test({} {} {})\n", name, Literal(program.string()),
                        Literal("--gtest_filter=" + job.gtest_name));
    code += fmt::format(
        "set_tests_properties({} PROPERTIES {} COST {} SKIP_RETURN_CODE {} LABELS {} "
        "WORKING_DIRECTORY {})\n",
        name, SharingOf(job), job.seconds, kExitAllSkipped,
        Literal(Join(std::vector(job.labels.begin(), job.labels.end()), ";")),
        Literal(fs::current_path().string()));
    if (!job.after.empty())
      code +=
          fmt::format("set_tests_properties({} PROPERTIES DEPENDS {})\n", name, Literal(job.after));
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
