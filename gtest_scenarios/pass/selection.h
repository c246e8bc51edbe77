// Which tests the flags ask for.
#pragma once

#include <vector>

#include "gtest_scenarios/pass/flags.h"
#include "gtest_scenarios/pass/job.h"

namespace stackproof {

// A regex that selects none of `jobs` is an InputError, and so are flags that together leave none.
// Only a shard may be empty.
std::vector<TestJob> SelectJobs(std::vector<TestJob> jobs, const PassFlags& flags);

}  // namespace stackproof
