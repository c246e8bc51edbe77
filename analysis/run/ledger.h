// Names the rule for every file that nothing judged.
#pragma once

#include <set>
#include <string>

#include "analysis/results/run_result.h"
#include "analysis/run/run_folder.h"

namespace stackproof {

struct Ledger {
  std::set<std::string> used;  // Profiles that were selected, and truth files that counted.
  std::set<std::string> own;   // Selected, but ours.

  // Fills in `left_out`, and warns of what may hide profiles.
  void Close(const RunFolder& folder, RunResult& result) const;
};

}  // namespace stackproof
