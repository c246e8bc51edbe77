// Keeps the values of the caller's variables out of the text that we show and store.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

class Secrets {
 public:
  // The values of `variables`, and the passwords in our own proxy variables and
  // DDTRACE_INSTALL_URL.
  explicit Secrets(const std::map<std::string, std::string>& variables = {});

  // Puts [NAME] in the place of each. One of under eight characters cannot be told from other
  // text, and is only found as a password in an address.
  std::string Hide(std::string text) const;
  // Leaves a link, or anything else that is no plain file, alone.
  void HideIn(const fs::path& file) const;

 private:
  void AddPasswordOf(const std::string& name, const std::string& address);

  std::vector<std::pair<std::string, std::string>> replacements_;  // The longest first.
};

// True of "http://me:sesame@proxy", also without its scheme.
bool HasPassword(const std::string& address);

// "http://me:[password]@proxy", for an address that has one. Other text stays as it is.
std::string WithoutPassword(const std::string& address);

}  // namespace stackproof
