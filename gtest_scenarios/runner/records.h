// Keeps the one result of each case in data/, and what its adapter offers.
#pragma once

#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

// The name, without its ending, of the program that a hunt reduces an assertion's miss to.
std::string ReducedProgramStem(const std::string& id);

class Recorder {
 public:
  // Until Record, the case counts as not run, so that an earlier pass does not stand for a test
  // that was killed.
  Recorder(const Case& test, const Settings& settings, int64_t began_ns);

  // The kept runs of earlier tests with the same inputs still count.
  void Record(CellResult result, const std::string& inputs = "") const;

 private:
  fs::path data_;
  fs::path adapter_folder_;  // Only if the program is generated, so that a hunt can reduce it.
  CellResult blank_;
};

}  // namespace stackproof
