// A tryout in words, for the terminal and for the page.
#pragma once

#include "gtest_scenarios/tryout/tryout.h"

namespace stackproof {

std::string TryoutText(const Tryout& tryout);
void WriteTryoutPage(const Tryout& tryout, const fs::path& path);

}  // namespace stackproof
