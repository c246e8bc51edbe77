#include "gtest_scenarios/process/escaping_links.h"

namespace stackproof {

std::vector<fs::path> EscapingLinks(const fs::path& folder) {
  std::vector<fs::path> links;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (!entry.is_symlink()) continue;
    const fs::path link = entry.path().lexically_relative(folder);
    const fs::path target = (link.parent_path() / fs::read_symlink(entry)).lexically_normal();
    if (*target.begin() == "..") links.push_back(link);
  }
  return links;
}

void AnchorEscapingLinks(const fs::path& folder, const fs::path& place) {
  for (const fs::path& link : EscapingLinks(folder)) {
    const fs::path target = place / link.parent_path() / fs::read_symlink(folder / link);
    fs::remove(folder / link);
    fs::create_symlink(target.lexically_normal(), folder / link);
  }
}

}  // namespace stackproof
