// Model x expectation -> results. The one evaluator behind the CLI, the plugin and the matchers.
#pragma once

#include <span>
#include <vector>

#include "analysis/expectation/call_graph.h"
#include "analysis/expectation/expectation.h"
#include "analysis/profile/profile.h"
#include "analysis/results/block_result.h"
#include "analysis/verdict/truth.h"

namespace stackproof {

class SearchCache;

struct JudgeOptions {
  bool explain_failures = true;
  bool draw_pictures = false;
  SearchCache* searches = nullptr;
  Real stolen_seconds = 0;                     // For blocks with allow_stolen_time.
  std::span<const std::string> allowed_rules;  // Errors of `validate` that leave no doubt.
  const std::map<std::string, ProgramCalls>* graphs = nullptr;  // By the name of their file.
};

// A result for each block, in their order. Whatever cannot be judged is a check that does not
// hold, never an exception.
std::vector<BlockResult> Judge(const Profile& profile, std::span<const Block* const> blocks,
                               const Truth& truth, const JudgeOptions& options = {});

// The result of a block that has nothing to judge.
BlockResult Unjudgeable(const Block& block, std::string why);

}  // namespace stackproof
