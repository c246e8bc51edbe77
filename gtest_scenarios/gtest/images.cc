#include "gtest_scenarios/gtest/images.h"

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {

void BuildImages(const std::vector<CaseTest>& cases, bool only_list) {
  std::unique_ptr<Engine> containers;  // One for all, so that it is asked about its images once.
  for (const auto& [scenario, settings, kind, other_modes] : cases) {
    const RunPlan& plan = scenario->plan;
    if (IsInterrupted() || !scenario->defect.empty() || plan.dockerfile.empty() ||
        plan.venue == Venue::kHost || !UnmetRequirement(plan, settings).empty()) {
      continue;
    }
    if (!containers) {
      containers = ChooseEngine(plan, settings);
      KeepToCoresOf(*containers);
    }
    if (!containers->uses_images() || !containers->MachineLack(plan, nullptr).empty()) continue;
    if (only_list) Print("image for " + Printable(plan.name));
    try {
      if (!only_list) containers->Build(plan);
    } catch (const InputError&) {
      Say("the image for " + plan.name + " could not be built; its test will say why");
    }
  }
}

}  // namespace stackproof
