#include "gtest_scenarios/engines/engine_facts.h"

#include "analysis/formats/readers/common/json.h"
#include "analysis/support/error.h"
#include "analysis/support/match.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/process.h"

namespace stackproof {
namespace {

EngineFacts FactsOf(const JsonValue& info) {
  if (const JsonValue host = info["host"]) {
    const bool is_rootless = host["security"]["rootless"].is_true();
    // Rootless, it starts the container as our child, which has our cores.
    return {.is_podman = true,
            .is_rootless = is_rootless,
            .has_selinux = host["security"]["selinuxEnabled"].is_true(),
            .can_pin = !is_rootless};
  }
  EngineFacts facts = {.can_pin = info["CPUSet"].is_true()};
  for (const JsonValue& option : info["SecurityOptions"].ItemsOrNone()) {
    const std::string_view name = Split(option.Text(), ',').front();
    facts.is_rootless |= name == "name=rootless";
    facts.has_selinux |= name == "name=selinux";
    facts.remaps_users |= name == "name=userns";
  }
  return facts;
}

}  // namespace

EngineFacts AskEngine(const fs::path& program) {
  const CommandOutput answer = RunCommand({program, "info", "--format", "{{json .}}"});
  // Warnings may stand around it. Docker's is one line, and Podman's is indented over many.
  std::string json;
  if (answer.succeeded && PartialMatch(answer.text, R"((?m)^(\{.*\}|\{\n(?s:.*)\n\})$)", &json)) {
    return WithContext(program.filename().string() + " info",
                       [&] { return FactsOf(JsonDocument(json).root()); });
  }
  Fail("the engine {} does not say what it is\n  | {}", program.filename().string(),
       Printable(Split(answer.text, '\n').back()));
}

}  // namespace stackproof
