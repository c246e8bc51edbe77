// Makes the images of the selected scenarios before any of them is measured.
#pragma once

#include <vector>

#include "gtest_scenarios/gtest/scenario_fixture.h"

namespace stackproof {

// Prints a line for each image that will be needed: "image", then each build argument of its
// scenario as NAME=value. If there is none, scripts/images needs no root image.
void ListImages(const std::vector<CaseTest>& cases);

// A failure is left for the scenario's own test to report.
void BuildImages(const std::vector<CaseTest>& cases);

}  // namespace stackproof
