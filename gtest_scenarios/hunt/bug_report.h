// A fault as its profiler's maintainer would like to get it: one file, which needs nothing of ours.
#pragma once

#include "analysis/results/run_result.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// "constructor", or "generator and closure".
std::string NamesOf(const std::vector<const Construct*>& constructs);

// The program, and below it as a comment the command, the true stack and the reported one. So the
// lines that the comment names are the file's own.
std::string BugReport(const Outline& outline, const Generator& generator,
                      const AssertionResult& check, const ProfilerFacts& profiler, const CaseId& id,
                      const std::string& file_name);

}  // namespace stackproof
