#include "gtest_scenarios/suite/folders.h"

#include <algorithm>

#include "analysis/support/error.h"

namespace stackproof {

std::vector<std::string> FolderNames(const fs::path& parent) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(parent, error), end; !error && it != end; it.increment(error)) {
    const std::string name = it->path().filename().string();
    std::error_code ignored;
    const bool is_broken_link = it->is_symlink(ignored) && !it->exists(ignored);
    if (name.starts_with('_') || name.starts_with('.')) continue;
    if (it->is_directory(ignored) || is_broken_link) names.push_back(name);
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    Fail("{}: cannot list: {}", parent.string(), error.message());
  std::ranges::sort(names);
  return names;
}

}  // namespace stackproof
