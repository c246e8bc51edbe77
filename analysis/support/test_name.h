#pragma once

#include <cctype>
#include <string>

namespace stackproof {

// A scenario's name as GoogleTest can take it. A "-" starts a negative filter, and ":", "*" and
// "?" mean something there too. It would quietly leave out a name that starts with DISABLED_.
inline std::string PlainTestName(std::string name) {
  for (char& c : name) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.') c = '_';
  }
  return name.starts_with("DISABLED_") ? "disabled" + name.substr(name.find('_')) : name;
}

}  // namespace stackproof
