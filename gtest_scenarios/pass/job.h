// One test, as CTest and a pass of our own select and schedule it.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "gtest_scenarios/suite/case.h"

namespace stackproof {

struct TestJob {
  std::string name;        // As people type it after -R.
  std::string gtest_name;  // SUITE.TEST
  std::set<std::string> labels;
  std::optional<uint64_t> cores;         // To itself: 0 if it is idle. Nothing if it runs alone.
  double seconds = 0;                    // An estimate.
  std::string after;                     // The name of a test that is best run before it.
  bool is_scored = false;                // It leaves a result for the scoreboard.
  std::shared_ptr<const Case> scenario;  // Null for a test of the user's own.
};

}  // namespace stackproof
