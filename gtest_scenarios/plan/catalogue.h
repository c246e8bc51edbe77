// The shipped behaviours, workloads, base images and adapters, wherever they were installed.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct Catalogue {
  fs::path root;                   // Holds scenarios/. Absolute; empty if none was found.
  std::vector<std::string> peers;  // Its adapters that a suite of the user's own runs too.

  fs::path scenarios_folder() const { return root / "scenarios"; }
};

// The suite itself if it is one, else STACKPROOF_CATALOGUE, else the one that came with this
// program.
Catalogue FindCatalogue(const fs::path& suite_root);

// The one beside this program, if it was installed with one.
fs::path InstalledCatalogue();

}  // namespace stackproof
