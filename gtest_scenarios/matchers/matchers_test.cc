#include "stackproof/matchers.h"

#include <gtest/gtest-spi.h>

#include <cmath>

#include "analysis/support/temp_folder.h"
#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr int64_t kStart = 1'000 * kNanosPerSecond;

class Matchers : public testing::Test {
 protected:
  Profiles Load() const {
    folder_.Write("truth.json", R"({"cpu_ns": 1050, "a_ns": 350})");
    folder_.Write("profile.pprof",
                  MakePprof({.samples = {{"main;a", {331, 0}, {{"thread name", "t1"}}, kStart},
                                         {"main;b", {600, 0}, {}, kStart + 5 * kNanosPerSecond},
                                         {"main;b", {69, 0}, {}, kStart + 10 * kNanosPerSecond},
                                         {"main;sleep", {0, 7}, {}, kStart}},
                             .types = {{"cpu-time", "nanoseconds"}, {"wall-time", "nanoseconds"}},
                             .seconds = 10}));
    return Profiles::Load(folder_.path());
  }

  TempFolder folder_;
};

TEST_F(Matchers, ShareTheAnalyzersArithmetic) {
  const Profiles profile = Load();
  EXPECT_STACK_NEAR(profile, "main;a$", 33, 0);
  EXPECT_THAT(profile, HasStack(";b$").PercentNear(66, 0));         // 66.9 is truncated,
  EXPECT_THAT(profile, Not(HasStack(";b$").PercentNear(66, 0.5)));  // unless there is a fraction.
  EXPECT_THAT(profile, HasStack(";b$").ValueNear(600, 12).PercentNear(61, 5));
  EXPECT_THAT(profile, Not(HasStack(";b$").ValueNear(600, 11).PercentNear(61, 5)));
  EXPECT_THAT(profile, HasStack(";b$").PerSecond().ValueAtLeast(66.9).ValueAtMost(67));
  EXPECT_THAT(profile, Not(HasStack(";b$").PercentAtLeast(67)));
  EXPECT_THAT(profile, Not(HasStack(";b$").PercentAtMost(66)));
}

TEST_F(Matchers, HoldEveryStackAgainstACallGraph) {
  const Profiles profile = Load();
  folder_.Write(
      "all.json",
      R"({"roots": ["main"], "functions": {"main": {"calls": ["a", "b"]}, "a": {}, "b": {}}})");
  folder_.Write("no_a.json",
                R"({"roots": ["main"], "functions": {"main": {"calls": ["b"]}, "b": {}}})");
  EXPECT_THAT(profile, HasStack("").FollowsCalls("all.json"));
  EXPECT_THAT(profile, Not(HasStack("").FollowsCalls("no_a.json")));
  EXPECT_THAT(profile, HasStack("").FollowsCalls("no_a.json", 34));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(HasStack("").FollowsCalls("none.json"))),
                          "none.json");
}

TEST_F(Matchers, CoverTheWholeVocabulary) {
  const Profiles profile = Load();
  EXPECT_THAT(profile, HasStack(";a$"));
  EXPECT_THAT(profile, Not(HasStack("sleep")));
  EXPECT_THAT(profile, HasStack("sleep").Absent());
  EXPECT_THAT(profile, HasStack("").WithLabel("thread.name", "t1").ValueNear(331, 0));
  EXPECT_THAT(profile, HasStack("").WithoutLabel("thread name").ValueNear(669, 0));
  EXPECT_THAT(profile,
              HasStack(";a").Of(HasStack("").WithLabel("thread name")).PercentNear(100, 0));
  EXPECT_THAT(profile,
              HasStack("").WithLabelMatching("thread name", "^t").Distinct("thread name", 1, 1));
  EXPECT_THAT(profile, HasStack("").InWindow(0, 5).ValueNear(331, 0));
  EXPECT_THAT(profile, HasStack("").FromSecond(5).ValueNear(669, 0));
  EXPECT_THAT(profile, HasStack("").ValueNearTruth("cpu_ns", 5));
  EXPECT_THAT(profile, Not(HasStack("").ValueNearTruth("cpu_ns", 4)));
  EXPECT_THAT(profile, HasStack(";a$").PercentNearTruth("a_ns", "cpu_ns", 0.5));
  EXPECT_THAT(profile, HasStack("").MinSamples(3).Unit("nanoseconds"));
  EXPECT_THAT(profile, Not(HasStack("").MinSamples(4)));
  EXPECT_THAT(profile, Not(HasStack("").Unit("bytes")));
  EXPECT_THAT(profile,
              HasStack("").InType("wall-time").InferState("ruby").WithLabel("state", "sleeping"));
}

TEST_F(Matchers, JudgeFilesAloneUnlessMerged) {
  folder_.Write("profile.1", MakePprof({.samples = {{"a", {1}}}}));
  folder_.Write("profile.2", MakePprof({.samples = {{"a", {2}}}}));
  const Profiles profiles = Profiles::Load(folder_.path());
  EXPECT_THAT(profiles, Not(HasStack("a").ValueNear(1, 0)));
  EXPECT_THAT(profiles, HasStack("a").MergeFiles().ValueNear(3, 0));
  EXPECT_THAT(Profiles::Load(folder_.path(), "2$"), HasStack("a").ValueNear(2, 0));
}

TEST_F(Matchers, ExplainAFailure) {
  const Profiles profile = Load();
  EXPECT_NONFATAL_FAILURE(EXPECT_STACK_NEAR(profile, ";a$", 50, 5), "actual 33.1%");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, HasStack("main;c").Named("c")), "main;b");
  EXPECT_THAT(testing::DescribeMatcher<Profiles>(HasStack(";a$").PercentNear(33, 5)),
              HasSubstr("/;a$/: share 33 ± 5 points"));
}

TEST_F(Matchers, DoNotPassUnderNotWhenTheyCannotJudge) {
  const Profiles profile = Load();
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(HasStack("(a"))), "not an RE2 regex");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(HasStack("a").InType("heap"))), "cpu-time");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(HasStack("a").PercentNear(1, NAN))), "margin");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(HasStack("x").ValueNearTruth("", 1))), "truth");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(folder_.path() / "absent", Not(HasNoProfiles())), "no such");
}

TEST_F(Matchers, ProveNoAbsenceUnderADoubt) {
  const auto expect_doubt = [&](const Profiles& profile, const StackMatcher& stack,
                                const char* name) {
    EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(stack)), name);
    EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(stack.Absent())), name);
  };
  const auto load = [&](std::string_view bytes) {
    return Profiles::Load(folder_.Write("file", bytes));
  };
  expect_doubt(load("0x10;0x20 5\n"), HasStack("leak"), "no_symbols");
  expect_doubt(load("main;a 5\n"), HasStack("a").WithLabel("thread name", "idle"), "missing_label");
  expect_doubt(
      load(MakePprof({.samples = {{"a", {0, 1}}}, .types = {{"cpu", "ns"}, {"wall", "ns"}}})),
      HasStack("leak").InType("cpu"), "dead_sampler");
  // Field 7, drop_frames, with an index that is past the table of strings.
  const Profiles invalid = load(MakePprof({.samples = {{"a", {1}}}}) + "\x38\x7f");
  expect_doubt(invalid, HasStack("leak"), "invalid_file");
  EXPECT_THAT(invalid, Not(HasStack("leak").Allowing("dangling_index")));
  EXPECT_THAT(Load(), Not(HasStack("").WithLabel("span id")));
}

TEST_F(Matchers, PrintAdviceWhenTheyPass) {
  const Profiles profile = Load();
  testing::internal::CaptureStdout();
  EXPECT_STACK_NEAR(profile, ";a$", 33, 40);
  EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("a margin of 40 reaches 0"));
}

TEST_F(Matchers, TellAFolderWithoutProfiles) {
  folder_.Write("notes.txt", "hello\n");
  EXPECT_THAT(folder_.path(), HasNoProfiles());
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Profiles::Load(folder_.path()), Not(HasStack("a"))),
                          "notes.txt");
  Load();
  EXPECT_THAT(folder_.path(), Not(HasNoProfiles()));
}

TEST_F(Matchers, KeepTheWindowOfTheirScope) {
  const Profiles profile = Load();
  EXPECT_THAT(profile, HasStack(";b$").Of(HasStack("main").FromSecond(1)).PercentAtLeast(100));
  EXPECT_THAT(
      profile,
      HasStack(";a$").Of(HasStack("main").InWindow(0, 1)).FromSecond(0).PercentAtLeast(100));
  EXPECT_NONFATAL_FAILURE(
      EXPECT_THAT(profile, Not(HasStack("a").Of(HasStack("b").Of(HasStack("c"))))),
      "only one Of()");
}

TEST_F(Matchers, CanBeStrict) {
  const Profiles profile = Load();
  const StackMatcher vacuous = HasStack("x").PercentNear(3, 5);
  EXPECT_THAT(profile, vacuous);
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(profile, Not(vacuous.Strict())),
                          "passes even when its stack is nearly absent");
  EXPECT_THAT(profile, HasStack(";a$").PercentNear(33, 5).Strict());
}

TEST_F(Matchers, LookAtFramesAndAtSampling) {
  const Profiles timed = Load();
  EXPECT_THAT(timed, HasStack("").SampleRate(0.25, 0.35));
  EXPECT_THAT(timed, Not(HasStack("").SampleRate(1, 2)));
  EXPECT_THAT(timed, Not(HasStack("").Period("cpu", 1, 2)));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(timed, Not(HasStack("").MaxGapMs(5))), "no process has two");

  const Profiles lines =
      Profiles::Load(folder_.Write("cpu.folded", "main (a.py:3);f (a.py:6) 7\nmain (a.py:4) 3\n"));
  EXPECT_THAT(
      lines,
      HasStack("^main;f$").BareNames().WithFrame({.file = "a.py", .line = 6}).PercentNear(70, 0));
  EXPECT_THAT(lines, HasStack("").WithFrame({.line = 4, .last_line = 6}).ValueNear(10, 0));
  EXPECT_THAT(lines, HasStack("").WithDepth(1, 1).ValueNear(3, 0));
  EXPECT_THAT(lines, HasStack("f").PercentNear(60, 70).Present().Strict());
}

TEST_F(Matchers, JudgeAFolderAsAWhole) {
  Load();
  EXPECT_THAT(folder_.path(), HasFact("a_ns", 0.3, 0.4, "cpu_ns"));
  EXPECT_THAT(folder_.path(), Not(HasFact("a_ns", 0, 0)));
  EXPECT_THAT(folder_.path(), Not(HasValidProfiles()));
  EXPECT_THAT(folder_.path(), HasValidProfiles({"date", "timestamp_outside"}));
}

}  // namespace
}  // namespace stackproof
