#pragma once

#include <gmock/gmock.h>

#include "analysis/testing/runs.h"

namespace stackproof {

inline void PrintTo(const TestVerdict& verdict, std::ostream* out) { *out << verdict.text; }

inline testing::Matcher<const TestVerdict&> Passes() {
  return testing::Field("passed", &TestVerdict::passed, true);
}

inline testing::Matcher<const TestVerdict&> Says(const std::string& words) {
  return testing::Field("text", &TestVerdict::text, testing::HasSubstr(words));
}

inline testing::Matcher<const TestVerdict&> FailsWith(const std::string& words) {
  return testing::AllOf(testing::Not(Passes()), Says(words));
}

// It passes, and a strict run would not.
inline testing::Matcher<const TestVerdict&> WarnsOf(const std::string& words) {
  const auto warnings = [](const TestVerdict& verdict) { return verdict.run_result.warnings; };
  return testing::AllOf(
      Passes(), testing::ResultOf(warnings, testing::Contains(testing::Field(
                                                &Warning::message, testing::HasSubstr(words)))));
}

// It fails, for a doubt that leaves an assertion unjudged.
inline testing::Matcher<const TestVerdict&> DoubtsThat(const std::string& words) {
  const auto doubts = [](const TestVerdict& verdict) {
    std::vector<std::string> messages;
    for (const BlockResult& block : verdict.run_result.blocks) {
      for (const AssertionResult& check : block.assertions) {
        if (check.outcome == Outcome::kUnjudged && check.doubt) messages.push_back(check.message);
      }
    }
    return messages;
  };
  return testing::AllOf(testing::Not(Passes()),
                        testing::ResultOf(doubts, testing::Contains(testing::HasSubstr(words))));
}

inline testing::Matcher<const TestVerdict&> PassesStrictly() {
  return testing::AllOf(Passes(), testing::Not(Says("warning")));
}

}  // namespace stackproof
