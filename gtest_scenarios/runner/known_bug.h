#pragma once

#include <optional>

#include "analysis/results/block_result.h"
#include "gtest_scenarios/runner/assessment.h"

namespace stackproof {

// Fails if a name of the known bug is on no entry, or on several.
void CheckKnownBugNames(const Scenario& scenario, const Expectation& expectation);

// For a check that the bug names: a success if it fails inside its band, else a failure. Nothing
// for any other check, which must hold as usual. The check takes on that verdict, and the band.
std::optional<TestMessage> JudgeAsKnownBug(const KnownBug& bug, AssertionResult& check,
                                           const BlockResult& block_result);

}  // namespace stackproof
