#include "gtest_scenarios/plan/catalogue.h"

#include <algorithm>

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {
namespace {

bool IsCatalogue(const fs::path& root) {
  std::error_code error;
  return !root.empty() && fs::is_regular_file(root / "scenarios/_workloads/cell", error) &&
         fs::is_directory(root / "scenarios/_behaviours", error);
}

fs::path FindRoot(const fs::path& suite_root) {
  if (IsCatalogue(suite_root)) return suite_root;
  if (const fs::path named = GetEnv("STACKPROOF_CATALOGUE"); !named.empty()) {
    if (!IsCatalogue(named))
      Fail("STACKPROOF_CATALOGUE: {} has no scenarios/_behaviours and scenarios/_workloads",
           named.string());
    return named;
  }
  for (const fs::path& root : {InstalledCatalogue(), fs::path(STACKPROOF_BUILT_IN_CATALOGUE)}) {
    if (IsCatalogue(root)) return root;
  }
  return {};
}

}  // namespace

fs::path InstalledCatalogue() {
  std::error_code error;
  const fs::path root =
      fs::read_symlink("/proc/self/exe", error).parent_path() / STACKPROOF_CATALOGUE_FROM_BIN;
  return IsCatalogue(root) ? fs::canonical(root) : fs::path();
}

Catalogue FindCatalogue(const fs::path& suite_root) {
  const fs::path root = FindRoot(suite_root);
  Catalogue catalogue = {.root = root.empty() ? root : fs::canonical(root)};
  const std::string peers = GetEnv("STACKPROOF_PEERS");
  for (const std::string_view listed : Split(peers, ',')) {
    const std::string name(Trim(listed));
    if (!name.empty() && std::ranges::count(catalogue.peers, name) == 0)
      catalogue.peers.push_back(name);
  }
  return catalogue;
}

}  // namespace stackproof
