// What a scenario takes of the machine, in cores and in time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// Not even beside another run of itself.
bool MustRunAlone(const Case& test, const Settings& settings);

// The cores that it needs to itself: 0 if it is idle. Nothing if it runs alone, on them all.
std::optional<uint64_t> CoresOf(const Case& test, const Settings& settings);

// TEST_RUN_SECS, but no less than an adapter's slow sampler needs.
std::optional<int> RunSecondsOf(const Case& test, const Settings& settings);

// An estimate for one run, with its image at hand.
double SecondsOf(const Case& test, const Settings& settings);

// Generous, since it is there to end a hang.
double DeadlineOf(const Case& test, const Settings& settings);

// The names in at most `count` shards that take about as long as each other. Scenarios that share
// an image stay together, unless they alone would hold up the rest.
std::vector<std::vector<std::string>> BalanceShards(const std::vector<Case>& cases, size_t count);

}  // namespace stackproof
