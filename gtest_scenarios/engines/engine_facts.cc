#include "gtest_scenarios/engines/engine_facts.h"

#include <linux/capability.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <future>

#include "analysis/check/process_table.h"
#include "analysis/formats/readers/common/json.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

// In a container of our own we share the daemon's kernel, and maybe its host name, and yet see none
// of its processes.
bool SeesDaemonsProcesses() {
  std::error_code error;
  // The kernel gives its first PID namespace this number.
  if (fs::read_symlink("/proc/self/ns/pid", error) == "pid:[4026531836]") return true;
  return std::ranges::any_of(AllProcesses(), [](pid_t pid) {
    return FileStartsWith(fmt::format("/proc/{}/comm", pid), "dockerd\n");
  });
}

bool IsNear(const JsonValue& docker_info) {
  utsname ours = {};
  uname(&ours);
  return docker_info["Name"].TextOr("") == ours.nodename &&
         docker_info["KernelVersion"].TextOr("") == ours.release && SeesDaemonsProcesses();
}

EngineFacts FactsOf(const JsonValue& info) {
  if (const JsonValue host = info["host"]) {
    const bool is_rootless = host["security"]["rootless"].is_true();
    return {.is_podman = true,
            .is_rootless = is_rootless,
            .has_selinux = host["security"]["selinuxEnabled"].is_true(),
            .can_pin = !is_rootless,
            .is_near = !host["serviceIsRemote"].is_true(),
            .cpus = host["cpus"].IntegerOr(0),
            .kernel = std::string(host["kernel"].TextOr(""))};
  }
  EngineFacts facts = {.can_pin = info["CPUSet"].is_true(),
                       .is_near = IsNear(info),
                       .cpus = info["NCPU"].IntegerOr(0),
                       .kernel = std::string(info["KernelVersion"].TextOr(""))};
  for (const JsonValue& option : info["SecurityOptions"].ItemsOrNone()) {
    const std::string_view name = Split(option.Text(), ',').front();
    facts.is_rootless |= name == "name=rootless";
    facts.has_selinux |= name == "name=selinux";
    facts.remaps_users |= name == "name=userns";
  }
  return facts;
}

// Runs a command that answers in JSON, and reads the answer.
auto AskFor(const std::vector<std::string>& command, std::string_view what, const auto& read) {
  const CommandOutput answer = RunCommand(command);
  const std::string engine = fs::path(command.front()).filename();
  // Warnings may stand around it. Docker's is one line, and Podman's is indented over many.
  std::string json;
  if (!answer.succeeded || !PartialMatch(answer.text, R"((?m)^(\{.*\}|\{\n(?s:.*)\n\})$)", &json)) {
    Fail("the engine {} gave no usable answer when asked for {}\n  | {}", engine, what,
         Printable(Split(answer.text, '\n').back()));
  }
  return WithContext(engine + " " + command[1], [&] { return read(JsonDocument(json).root()); });
}

std::vector<std::string> CommandOf(const JsonValue& config) {
  std::vector<std::string> command;
  for (const char* key : {"Entrypoint", "Cmd"}) {
    for (const JsonValue& word : config[key].ItemsOrNone()) command.emplace_back(word.Text());
  }
  if (command.empty()) Fail("the image has neither an ENTRYPOINT nor a CMD");
  return command;
}

}  // namespace

EngineFacts AskEngine(const fs::path& program) {
  return AskFor({program, "info", "--format", "{{json .}}"}, "its details", FactsOf);
}

MachineFacts FactsForContainers() {
  // Capabilities belong to a thread, so ours stay.
  const auto without_capabilities = [] {
    __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none = {};
    syscall(SYS_capset, &header, none.data());
    return FactsOfThisMachine();
  };
  return std::async(std::launch::async, without_capabilities).get();
}

std::vector<std::string> AskCommandOf(const fs::path& program, const std::string& image) {
  return AskFor({program, "image", "inspect", "--format", "{{json .Config}}", image},
                "the image's command", CommandOf);
}

}  // namespace stackproof
