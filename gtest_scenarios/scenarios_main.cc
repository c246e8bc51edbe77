// stackproof-scenarios: where there is no suite, it runs the catalogue that it came with.

#include "gtest_scenarios/plan/catalogue.h"
#include "stackproof/scenarios.h"

int main(int argc, char** argv) {
  const std::filesystem::path installed = stackproof::InstalledCatalogue();
  return stackproof::ScenarioMain(argc, argv,
                                  installed.empty() ? STACKPROOF_BUILT_IN_ROOT : installed);
}
