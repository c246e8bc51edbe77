#pragma once

#include <set>
#include <string>

#include "analysis/expectation/expectation.h"

namespace stackproof {

// What an expectation watches besides amounts and stacks. Faults of these kinds are only tried
// where it does, since most profiles have nothing to say of them.
struct Watched {
  std::set<std::string> label_keys;  // Canonical.
  bool lines = false;
  bool files = false;
  bool gaps = false;
  bool timestamps = false;  // Each one, against its round.
};

Watched WatchedBy(const Expectation& expectation);

}  // namespace stackproof
