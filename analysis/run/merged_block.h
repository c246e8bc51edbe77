// Judges a block's files as one, so that each counts once.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/run/truth_files.h"
#include "analysis/verdict/judge.h"

namespace stackproof {

struct MergedFile {
  std::string name;
  Records records;
};

struct MergedResult {
  BlockResult result;
  TruthSum truth;  // What it was held against.
};

// The names of the files that a merging block passes over, as a later snapshot replaces them.
std::set<std::string> SupersededFiles(const Block& block, const std::vector<MergedFile>& files,
                                      const TruthFiles& truths);

MergedResult JudgeMerged(const Block& block, const std::vector<MergedFile>& files,
                         const TruthFiles& truths, const JudgeOptions& options);

}  // namespace stackproof
