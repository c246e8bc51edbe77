#include "gtest_scenarios/gtest/images.h"

#include <functional>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/suite/machine.h"

namespace stackproof {
namespace {

void ForEachImage(const std::vector<ScenarioCase>& cases,
                  const std::function<void(const Scenario&, Engine&)>& visit) {
  const InterruptScope interrupts;
  std::unique_ptr<Engine> containers;  // One for all, so that it is asked about its images once.
  for (const auto& [scenario, settings, kind] : cases) {
    if (IsInterrupted() || !scenario.defect.empty() || !scenario.has_dockerfile ||
        scenario.config.host_engine || !UnmetRequirement(scenario, settings).empty()) {
      continue;
    }
    if (!containers) containers = ChooseEngine(scenario, settings);
    if (containers->uses_images() && UnmetDownloads(scenario).empty()) visit(scenario, *containers);
  }
}

}  // namespace

void ListImages(const std::vector<ScenarioCase>& cases) {
  ForEachImage(cases, [](const Scenario& scenario, Engine& /*engine*/) {
    std::string line = "image";
    for (const auto& [name, value] : scenario.config.build_args) {
      line += fmt::format(" {}={}", name, value);
    }
    Print(Printable(line));
  });
}

void BuildImages(const std::vector<ScenarioCase>& cases) {
  ForEachImage(cases, [](const Scenario& scenario, Engine& engine) {
    try {
      engine.Build(scenario);
    } catch (const InputError&) {
      Say("no image for " + scenario.name + "; its test will say why");
    }
  });
}

}  // namespace stackproof
