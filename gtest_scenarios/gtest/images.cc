#include "gtest_scenarios/gtest/images.h"

#include <functional>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

void ForEachImage(const std::vector<CaseTest>& cases,
                  const std::function<void(const Case&, Engine&)>& visit) {
  const InterruptScope interrupts;
  std::unique_ptr<Engine> containers;  // One for all, so that it is asked about its images once.
  for (const auto& [scenario, settings, kind] : cases) {
    const RunPlan& plan = scenario->plan;
    if (IsInterrupted() || !scenario->defect.empty() || plan.dockerfile.empty() ||
        plan.venue == Venue::kHost || !UnmetRequirement(plan, settings).empty()) {
      continue;
    }
    if (!containers) containers = ChooseEngine(plan, settings);
    if (containers->uses_images() && UnmetDownloads(plan).empty()) visit(*scenario, *containers);
  }
}

}  // namespace

void ListImages(const std::vector<CaseTest>& cases) {
  ForEachImage(cases, [](const Case& scenario, Engine& /*engine*/) {
    std::string line = "image";
    for (const auto& [name, value] : scenario.plan.build_args) {
      line += fmt::format(" {}={}", name, value);
    }
    Print(Printable(line));
  });
}

void BuildImages(const std::vector<CaseTest>& cases) {
  ForEachImage(cases, [](const Case& scenario, Engine& engine) {
    try {
      engine.Build(scenario.plan);
    } catch (const InputError&) {
      Say("no image for " + scenario.id.scenario + "; its test will say why");
    }
  });
}

}  // namespace stackproof
