// A trial in words, for the terminal and for the page.
#pragma once

#include "gtest_scenarios/trial/trial.h"

namespace stackproof {

std::string TrialText(const Trial& trial);
void WriteTrialPage(const Trial& trial, const fs::path& path);

}  // namespace stackproof
