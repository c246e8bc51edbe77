// Makes the images of the selected scenarios before any of them is measured.
#pragma once

#include "gtest_scenarios/gtest/scenario_fixture.h"

namespace stackproof {

// A failure is left for the scenario's own test to report. With `only_list` it prints "image for
// NAME" instead, by which scripts/images knows that it needs a root image.
void BuildImages(const std::vector<CaseTest>& cases, bool only_list);

}  // namespace stackproof
