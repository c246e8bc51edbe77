// What only shows when a block's files, each judged alone, are seen together.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/results/block_result.h"
#include "analysis/run/truth_files.h"

namespace stackproof {

// One block's result on one record, and what is still needed of that record.
struct JudgedRecord {
  BlockResult result;
  std::string file;
  std::string format;
  Clock clock = Clock::kUnix;
  std::optional<int64_t> start_ns;
  std::set<std::string> processes;
  bool is_level = false;
};

// For allow_first_profile_failure. `records` are in the order of their names.
void ExcuseFirst(std::vector<JudgedRecord>& records);

// A truth is the total of all profiles beside it, so none of several can be held against it alone.
void DoubtSharedTruths(std::vector<JudgedRecord>& records, const TruthFiles& truths);

}  // namespace stackproof
