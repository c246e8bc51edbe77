#include "gtest_scenarios/engines/confinement.h"

#include <sched.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <set>

#include "analysis/support/append.h"
#include "analysis/support/json_output.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/plan/privileges.h"

namespace stackproof {
namespace {

Json Refusal(std::string_view call, int error) {
  return {{"names", Json::array({call})}, {"action", "SCMP_ACT_ERRNO"}, {"errnoRet", error}};
}

// An engine cannot add a call to its own filter, except with a capability that allows far more. So
// this one stands in for it. The calls that need a capability fail without a filter's help.
Json FilterThatAllows(const std::set<std::string>& allowed) {
  Json rules = Json::array();
  for (const std::string_view call : kGuardedSystemCalls) {
    if (!allowed.contains(std::string(call))) rules.push_back(Refusal(call, EPERM));
  }
  const auto refuse_if = [&](std::string_view call, uint32_t mask, uint32_t value) {
    Json rule = Refusal(call, EPERM);
    rule["args"].push_back(
        {{"index", 0}, {"op", "SCMP_CMP_MASKED_EQ"}, {"value", mask}, {"valueTwo", value}});
    rules.push_back(rule);
  };
  refuse_if("socket", ~0U, AF_VSOCK);  // It reaches a hypervisor, even without a network.
  if (!allowed.contains("unshare")) {
    // A new user namespace has every capability. A filter cannot see clone3's flags, and on this
    // error the C library calls clone instead.
    refuse_if("clone", CLONE_NEWUSER, CLONE_NEWUSER);
    rules.push_back(Refusal("clone3", ENOSYS));
  }
  const auto family = [](const char* name, const std::vector<std::string>& others) {
    return Json{{"architecture", name}, {"subArchitectures", others}};
  };
  return {{"defaultAction", "SCMP_ACT_ALLOW"},
          {"archMap", Json::array({family("SCMP_ARCH_X86_64", {"SCMP_ARCH_X86", "SCMP_ARCH_X32"}),
                                   family("SCMP_ARCH_AARCH64", {"SCMP_ARCH_ARM"})})},
          {"syscalls", rules}};
}

// Under sudo, root reads the suite and writes to its cache only by a capability.
bool IsRootInAnothersSuite(const Settings& settings) {
  struct stat suite = {};
  return getuid() == 0 && stat(settings.scenarios_folder().c_str(), &suite) == 0 &&
         suite.st_uid != 0;
}

}  // namespace

Confinement::Confinement(const RunPlan& plan, const Settings& settings) {
  const Requirements& needs = plan.requirements;
  if (!plan.is_confined || needs.privileged) {
    arguments_ = {"--security-opt", "seccomp=unconfined"};
    return;
  }
  arguments_ = {"--cap-drop=ALL"};
  std::set<std::string> capabilities(needs.capabilities.begin(), needs.capabilities.end());
  // A run that is not root gains a capability only from a setuid program, or from a file's own.
  if (capabilities.empty()) Append(arguments_, {"--security-opt", "no-new-privileges"});
  if (IsRootInAnothersSuite(settings)) capabilities.insert("DAC_OVERRIDE");
  for (const std::string& capability : capabilities)
    arguments_.push_back("--cap-add=" + capability);

  std::set<std::string> calls(needs.system_calls.begin(), needs.system_calls.end());
  if (needs.perf_events) calls.insert("perf_event_open");
  if (calls.empty()) return;
  const fs::path filter = scratch_.emplace(ScratchFolderOf(settings))
                              .Write("seccomp.json", Serialize(FilterThatAllows(calls)));
  Append(arguments_, {"--security-opt", "seccomp=" + filter.string()});
}

}  // namespace stackproof
