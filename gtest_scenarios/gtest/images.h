// Makes the images of the selected scenarios before any of them is measured.
#pragma once

#include "gtest_scenarios/gtest/scenario_fixture.h"

namespace stackproof {

// It also keeps this thread to as many cores as the engine has.
// A failure is left for the scenario's own test to report. With `only_list` it prints "image for
// NAME" instead, by which scripts/run knows that it needs a root image.
void BuildImages(const std::vector<CaseTest>& cases, bool only_list);

}  // namespace stackproof
