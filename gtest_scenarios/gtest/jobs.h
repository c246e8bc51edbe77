// Our tests and the user's own, as jobs.
#pragma once

#include "gtest_scenarios/gtest/scenario_fixture.h"
#include "gtest_scenarios/pass/job.h"

namespace stackproof {

TestJob JobOf(const CaseTest& test);

// Those that --gtest_filter selects, of `cases` and of the tests that are registered already. A
// filter that selects none is an InputError.
std::vector<TestJob> FilteredJobs(const std::vector<CaseTest>& cases);

}  // namespace stackproof
