// The keys by which a block checks its whole profile, and by which runs are pooled.
#pragma once

#include "analysis/expectation/assertion.h"
#include "analysis/results/evidence.h"
#include "analysis/support/json_output.h"

namespace stackproof {

PossibleStacks ReadPossibleStacks(const JsonNode& node, std::vector<Warning>& warnings);
WholeProfile ReadWholeProfile(const JsonNode& node, std::vector<Warning>& warnings);
WholeRound ReadWholeRound(const JsonNode& node, std::vector<Warning>& warnings);

EarlierRuns ReadEarlierRuns(const JsonNode& node);
Json EarlierRunsJson(const EarlierRuns& earlier);

}  // namespace stackproof
