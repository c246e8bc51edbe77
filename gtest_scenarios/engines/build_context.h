// The files that a Dockerfile can copy. The engine is given these and no others, so a build cannot
// depend on a file that the digest lacks.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "gtest_scenarios/engines/ignore_rules.h"
#include "gtest_scenarios/plan/settings.h"

namespace stackproof {

class BuildContext {
 public:
  // `sources` are globs in `folder`, and "." is all of it. It never has a suite's runs or cache.
  BuildContext(const fs::path& folder, const fs::path& dockerfile,
               const std::vector<std::string>& sources, const Settings& settings);

  // Of their names, modes and contents.
  std::string Digest() const;

  // Fills a new folder with them and with the Dockerfile, whose path from there it returns.
  // That may lead to the folder's parent.
  fs::path LayOut(const fs::path& place) const;

 private:
  bool IsOutput(const fs::path& path) const;
  void Collect(const fs::path& relative);

  fs::path folder_;
  fs::path dockerfile_;
  fs::path ignore_file_;  // Empty if there is none.
  IgnoreRules rules_;
  std::vector<fs::path> sources_;
  std::set<fs::path> outputs_;
  bool has_linked_source_ = false;
  std::set<fs::path> entries_;  // Relative. A folder comes before what it holds.
};

}  // namespace stackproof
