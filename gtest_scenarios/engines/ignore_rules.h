// The patterns of a .dockerignore, which mean here what they mean to Docker.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"
#include "analysis/support/regex.h"

namespace stackproof {

// Paths are relative to the context.
class IgnoreRules {
 public:
  // An empty path gives no rules. A bad pattern is an InputError.
  explicit IgnoreRules(const fs::path& file);

  bool Ignores(const std::string& path) const;
  // Whether an exception could bring back something in a folder that is ignored.
  bool MayKeepSomethingIn(const std::string& folder) const;

 private:
  struct Rule {
    Regex paths;
    bool is_exception = false;
    std::string literal_start;
  };
  std::vector<Rule> rules_;
};

}  // namespace stackproof
