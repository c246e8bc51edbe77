#include <map>

#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

// f0 reaches f1 through a generator and f2 through a method, and f1 reaches f3 through a method.
constexpr std::string_view kTree = R"({"roots": ["f0"], "work": "work", "functions": {
  "work": {},
  "f0": {"calls": ["work", "next1", "method2"]},
  "next1": {"construct": "generator", "calls": ["f1"]},
  "f1": {"construct": "generator", "calls": ["work", "method3"]},
  "method2": {"construct": "method", "calls": ["f2"]},
  "f2": {"construct": "method", "calls": ["work"]},
  "method3": {"construct": "method", "calls": ["f3"]},
  "f3": {"construct": "method", "calls": ["work"]}}})";

using Missed = std::map<std::string, int>;

// The figure of each assertion that does not hold.
Missed MissedOf(const std::vector<std::pair<std::string, int>>& stacks,
                std::string_view tree = kTree) {
  const TempFolder folder;
  std::string folded;
  for (const auto& [stack, count] : stacks) folded += stack + " " + std::to_string(count) + "\n";
  folder.Write("calls.json", tree);
  folder.Write("stacks.folded", folded);
  const TestVerdict verdict =
      AnalyzeFolder(folder, R"({"stacks": [{"profile-type": "samples", "calls":
      {"file": "calls.json", "by_interval": true, "constructs": ["generator", "method"]}}]})");
  Missed missed;
  for (const AssertionResult& check : verdict.run_result.blocks.at(0).assertions) {
    if (!check.holds()) missed[check.id] = static_cast<int>(check.actual.value_or(-1));
  }
  return missed;
}

// 1,000 samples for each function.
Missed MissedWith(const std::string& f1, const std::string& f2, const std::string& f3,
                  const std::string& f0 = "f0;work") {
  return MissedOf({{f0, 1000}, {f1, 1000}, {f2, 1000}, {f3, 1000}});
}

TEST(Constructs, HoldInTheTrueStacks) {
  EXPECT_EQ(MissedWith("f0;next1;f1;work", "f0;method2;f2;work", "f0;next1;f1;method3;f3;work"),
            Missed());
}

TEST(Constructs, DoNotTaintThoseBelowThem) {
  EXPECT_EQ(MissedWith("next1;f1;work", "f0;method2;f2;work", "next1;f1;method3;f3;work"),
            (Missed{{"construct generator", 100}}));
}

TEST(Constructs, DoNotHideEachOther) {
  EXPECT_EQ(MissedWith("next1;f1;work", "f0;f2;work", "next1;f1;f3;work"),
            (Missed{{"construct generator", 100}, {"construct method", 100}}));
}

TEST(Constructs, AreClearedOfAMissingFrameThatAnotherExplains) {
  EXPECT_EQ(MissedOf({{"f0;work", 1000},
                      {"f0;next1;f1;work", 1000},
                      {"method2;f2;work", 1000},
                      {"f0;next1;method3;f3;work", 1000}}),
            (Missed{{"construct method", 100}}));
}

TEST(Constructs, OwnAFrameWhoseNameIsCommon) {
  constexpr std::string_view kConstructor = R"({"roots": ["f0"], "work": "work", "functions": {
    "work": {},
    "f0": {"calls": ["work", "__init__"]},
    "__init__": {"construct": "method", "common": true, "calls": ["f1"]},
    "f1": {"construct": "method", "calls": ["work"]}}})";
  EXPECT_EQ(
      MissedOf({{"f0;work", 1000}, {"f0;__init__;work", 1000}}, kConstructor)["construct method"],
      100);
}

TEST(Constructs, AreNotBlamedForTheLineOfTheNextCall) {
  constexpr std::string_view kLines = R"({"roots": ["f0"], "work": "work", "functions": {
    "work": {},
    "f0": {"calls": ["work", "f1"]},
    "f1": {"construct": "generator", "lines": {"min": 5, "max": 7}, "calls": ["work", "f2"]},
    "f2": {"construct": "method", "calls": ["work"]}}})";
  EXPECT_EQ(
      MissedOf({{"f0;work", 1000}, {"f0;f1 (a.py:6);work", 1000}, {"f0;f1 (a.py:1);f2;work", 1000}},
               kLines),
      (Missed{{"lines of method", 100}}));
}

TEST(Constructs, NeedTheWorkBelowThem) {
  EXPECT_EQ(MissedWith("f0;next1", "f0;method2;f2;work", "f0;next1"),
            (Missed{{"work below generator", 100}}));
}

TEST(Constructs, DoNotHoldWithoutAnySample) {
  EXPECT_TRUE(MissedOf({{"f0", 3000}, {"f0;method2;f2;work", 1000}, {"f0;next1;f1", 1000}})
                  .contains("work below generator"));
  EXPECT_EQ(MissedOf({{"f0", 4000}}), (Missed{{"calls", -1}}));
}

TEST(Constructs, LeaveRareFaultsToTheRate) {
  EXPECT_EQ(MissedOf({{"f0;work", 1000},
                      {"f0;next1;f1;work", 800},
                      {"f1;work", 200},
                      {"f0;method2;f2;work", 1000},
                      {"f0;next1;f1;method3;f3;work", 1000}}),
            (Missed{{"calls", 5}}));
}

TEST(Constructs, AreNotBlamedForWhatPlainCallsShowToo) {
  EXPECT_EQ(MissedWith("f0;next1;f1;work;x", "f0;method2;f2;work;x",
                       "f0;next1;f1;method3;f3;work;x", "f0;work;x"),
            (Missed{{"calls", 100}}));
}

}  // namespace
}  // namespace stackproof
