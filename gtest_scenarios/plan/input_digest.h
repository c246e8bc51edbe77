// Tells whether the inputs of a build or a run are those of an earlier one.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

// The paths below `root` that `pattern` matches.
std::vector<fs::path> Glob(const fs::path& root, const std::string& pattern);

class InputDigest {
 public:
  // Gives the part of a file that counts.
  using Reader = std::string (*)(const fs::path&);

  // Files go by their path from `root`, so that a copy elsewhere has the same digest.
  explicit InputDigest(fs::path root = "/", Reader read = ReadFile)
      : root_(std::move(root)), read_(read) {}

  void Add(std::string_view text);
  // A file, or a folder with all that it holds or links to. One that is missing counts too.
  void AddFiles(const fs::path& path);

  std::string Hex() const;

 private:
  fs::path root_;
  Reader read_;
  std::string digests_;
  std::set<fs::path> folders_;
};

}  // namespace stackproof
