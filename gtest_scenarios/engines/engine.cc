#include "gtest_scenarios/engines/engine.h"

#include "gtest_scenarios/process/console.h"

namespace stackproof {

std::unique_ptr<Engine> ChooseEngine(const Scenario& scenario, const Settings& settings) {
  if (scenario.config.host_engine || settings.engine == "host") return MakeHostEngine(settings);
  if (!settings.engine.empty()) return MakeContainerEngine(settings.engine, settings);
  if (!scenario.has_dockerfile) return MakeHostEngine(settings);
  for (const std::string name : {"docker", "podman"}) {
    if (FindProgram(name)) return MakeContainerEngine(name, settings);
  }
  Say("neither docker nor podman is installed, so the host engine is used");
  return MakeHostEngine(settings);
}

}  // namespace stackproof
