#include <fmt/format.h>

#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

constexpr std::string_view kGraph = R"({"roots": ["main"], "anywhere": {"the collector": "^gc "},
  "functions": {
    "main": {"file": "app/w.py", "calls": ["scan", "render", "tiny"]},
    "scan": {"file": "app/w.py", "owners": ["Parser"], "calls": ["scan"]},
    "tiny": {"inlined": true, "calls": ["leaf"]},
    "leaf": {},
    "render": {"open": true}}})";

// A tenth of the samples have `stack`.
TestVerdict WithStack(const std::string& stack, std::string_view graph = kGraph,
                      std::string_view keys = "") {
  const TempFolder folder;
  folder.Write("calls.json", graph);
  folder.Write("profile.pprof", MakePprof({.samples = {{"main;scan", {900}}, {stack, {100}}}}));
  return AnalyzeFolder(
      folder,
      fmt::format(
          R"({{"stacks": [{{"profile-type": "cpu-time", "calls": {{"file": "calls.json"{}}}}}]}})",
          keys));
}

TEST(PossibleStacks, AreThePathsFromARoot) {
  for (const char* stack :
       {"start;main", "main;scan;scan", "main;render;write;flush", "main;scan;gc;mark", "main;leaf",
        "main;tiny;leaf", "main@/srv/app/w.py;Parser.scan@w.py", "main;w.scan", "idle;poll",
        "main;render;Other.scan@/lib/other.py"}) {
    EXPECT_THAT(WithStack(stack), PassesStrictly()) << stack;
  }
}

TEST(PossibleStacks, AreSortedByWhatIsWrongWithThem) {
  for (const auto& [stack, kind] : {std::pair("start;scan", "no root, 10.00%"),
                                    {"scan;main", "no root"},
                                    {"main;scan;render", "wrong caller"},
                                    {"main;main;scan", "wrong caller"},
                                    {"main;scan;ghost", "phantom frame"},
                                    {"main;ghost;scan", "phantom frame"},
                                    {"main;render;write;scan", "phantom frame"},
                                    {"main;scan@app/other.py", "wrong file"},
                                    {"main;scan@/srv/lib/w.py", "wrong file"},
                                    {"main;Lexer.scan", "wrong class"}}) {
    EXPECT_THAT(WithStack(stack), FailsWith(kind)) << stack;
  }
}

TEST(PossibleStacks, MayBeAsManyAsTheBlockAllows) {
  EXPECT_THAT(WithStack("scan", kGraph, R"(, "max_impossible_percent": 10)"), Passes());
  EXPECT_THAT(WithStack("scan", kGraph, R"(, "max_impossible_percent": 9.9)"),
              FailsWith("no root"));
  EXPECT_THAT(WithStack("scan", kGraph, R"(, "max_impossible_percent": 100)"),
              FailsWith("can never fail"));
}

TEST(PossibleStacks, MayLackTheirRootOnlyAtTheDocumentedDepth) {
  const std::string graph = R"({"max_depth": 32, )" + std::string(kGraph.substr(1));
  std::string deep = "scan";
  for (int i = 1; i < 32; ++i) deep += ";scan";
  EXPECT_THAT(WithStack(deep, graph), Passes());
  EXPECT_THAT(WithStack(deep), FailsWith("no root"));
  EXPECT_THAT(WithStack("scan;scan", graph), FailsWith("no root"));
}

TEST(PossibleStacks, ProveNothingOfAProfileWithoutTheFunctions) {
  EXPECT_THAT(WithStack("main", R"({"roots": ["f"], "functions": {"f": {}}})"),
              FailsWith("no sample has any of the functions of calls.json"));
}

TEST(PossibleStacks, MayGoThroughTheFramesThatTheirCallerAllows) {
  constexpr std::string_view kOwn = R"({"roots": ["main"], "functions": {
    "main": {"calls": ["scan"], "through": "^sort "}, "scan": {"calls": ["leaf"]}, "leaf": {}}})";
  EXPECT_THAT(WithStack("main;sort;sort;scan;leaf", kOwn), Passes());
  EXPECT_THAT(WithStack("main;sort;leaf", kOwn), FailsWith("main does not call leaf"));
  EXPECT_THAT(WithStack("main;sort;merge;scan", kOwn), FailsWith("main does not call merge"));
  EXPECT_THAT(WithStack("main;scan;sort;leaf", kOwn), FailsWith("scan does not call sort"));
}

TEST(PossibleStacks, AreNotMadeOursByACommonFunction) {
  constexpr std::string_view kOwn = R"({"roots": ["main"], "functions": {
    "main": {"calls": ["scan"]}, "scan": {"calls": ["init"]}, "init": {"common": true}}})";
  EXPECT_THAT(WithStack("start;init", kOwn), Passes());
  EXPECT_THAT(WithStack("main;scan;init", kOwn), Passes());
  EXPECT_THAT(WithStack("main;init", kOwn), FailsWith("wrong caller"));
}

TEST(PossibleStacks, NeedAGraphWithoutMistakes) {
  EXPECT_THAT(
      WithStack("main",
                R"({"roots": ["main"], "functions": {"main": {"calls": ["scna"]}, "scan": {}}})"),
      testing::AllOf(FailsWith("calls.json: line 1"), Says("scan")));
  EXPECT_THAT(WithStack("main", R"({"roots": ["main"], "functions": {"main": {"opne": true}}})"),
              FailsWith("opne"));
}

}  // namespace
}  // namespace stackproof
