// Keeps the one result of each case in data/, and what its adapter offers.
#pragma once

#include "gtest_scenarios/plan/settings.h"
#include "gtest_scenarios/suite/case.h"

namespace stackproof {

class Recorder {
 public:
  // Until Record, the case counts as not run, so that an earlier pass does not stand for a test
  // that was killed.
  Recorder(const Case& test, const Settings& settings, int64_t began_ns);

  // The kept runs of earlier tests with the same inputs still count.
  void Record(CellResult result, const std::string& inputs = "") const;

 private:
  fs::path data_;
  CellResult blank_;
};

}  // namespace stackproof
