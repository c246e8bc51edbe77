#include <sys/stat.h>

#include "analysis/run/run_folder.h"
#include "analysis/testing/verdict_matchers.h"
#include "stackproof/analysis.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kFive = R"({RE: "a", "value": 5})";
constexpr std::string_view kExcuse = R"("allow_first_profile_failure": true,)";
constexpr std::string_view kMerge = R"("merge_files": true,)";

std::string Worth(int64_t value, int64_t start_sec = 1'000) {
  return MakePprof(
      {.samples = {{"a", {value}}}, .seconds = 10, .start_ns = start_sec * kNanosPerSecond});
}

TEST(Run, SelectsProfilesByTheFixedListOfNames) {
  const TempFolder folder;
  for (const char* name :
       {"profile", "x.pprof.1", "sub/a.otlp.json", "a.jfr.gz", "callgrind.out.7", "profile.json",
        "a.pprof.json", "output.txt", "truth.7.json", "run.json", "a.txt", "a.gz"}) {
    folder.Write(name, "");
  }
  const RunFolder run(folder.path());
  EXPECT_THAT(run.Select(""), ElementsAre("a.jfr.gz", "callgrind.out.7", "profile",
                                          "sub/a.otlp.json", "x.pprof.1"));
  EXPECT_THAT(run.Select("^(out|truth|run|sub)"), ElementsAre());
}

TEST(Run, ExcusesOnlyTheFirstOfSeveralReadableProfiles) {
  const TempFolder folder;
  folder.Write("profile.1", Worth(1));
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive, "", kExcuse)), Not(Passes()));
  folder.Write("profile.2", Worth(5));
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive)), Not(Passes()));
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive, "", kExcuse)),
              AllOf(Passes(), Says("excused")));
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive, kMerge, kExcuse)), Not(Passes()));
  folder.Write("profile.1", "\x1f\x8b");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive, "", kExcuse)), FailsWith("profile.1: gzip"));
}

TEST(Run, MergesOverTheUnionOfTheSpans) {
  const TempFolder folder;
  folder.Write("profile.1", Worth(50, 1'000));
  folder.Write("profile.2", Worth(50, 1'005));
  folder.Write("profile.3", Worth(25, 2'000));
  const std::string rate = Expecting(kFive, kMerge, R"("scale_by_duration": true,)");
  EXPECT_THAT(AnalyzeFolder(folder, rate), AllOf(Passes(), Says("in 25.00 s")));
  folder.Write("profile.3", Worth(25, 0));
  EXPECT_THAT(AnalyzeFolder(folder, rate), FailsWith("without start times"));
}

TEST(Run, RefusesToMergeATypeThatFilesSpellDifferently) {
  const TempFolder folder;
  folder.Write("profile.1", Worth(5));
  folder.Write("profile.2", MakePprof({.samples = {{"a", {9}}}, .types = {{"cpu", "ms"}}}));
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive, kMerge)), FailsWith("cannot merge"));
}

TEST(Run, AddsUpTheTruthFilesBesideEachProfile) {
  const TempFolder folder;
  const std::string expectation = Expecting(R"({RE: "", "value": {"truth": "n"}})");
  folder.Write("one/profile", Worth(5));
  EXPECT_THAT(AnalyzeFolder(folder, expectation), FailsWith("no truth*.json"));
  folder.Write("truth.json", R"({"n": 5, "note": "from the folder above"})");
  folder.Write("two/profile", Worth(7));
  folder.Write("two/truth.1.json", R"({"n": 3})");
  folder.Write("two/truth.2.json", R"({"n": 4.0})");
  EXPECT_THAT(AnalyzeFolder(folder, expectation), Passes());
  folder.Write("two/truth.3.json", R"({"n": "0"})");
  EXPECT_THAT(AnalyzeFolder(folder, expectation), FailsWith("truth.3.json: line 1: n: must be"));
}

TEST(Run, HoldsAMergedTotalAgainstProcessesThatWroteNoProfile) {
  const TempFolder folder;
  folder.Write("a/profile", Worth(5));
  folder.Write("a/truth.json", R"({"n": 5})");
  folder.Write("b/truth.json", R"({"n": 5})");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(R"({RE: "", "value": {"truth": "n"}})", kMerge)),
              FailsWith("(-50.0%)"));
}

TEST(Run, WarnsOfAMarginThatSwallowsATrueShare) {
  const TempFolder folder;
  folder.Write("profile", Worth(5));
  folder.Write("truth.json", R"({"x": 3, "all": 100})");
  EXPECT_THAT(
      AnalyzeFolder(folder, Expecting(R"({RE: "x", "percent": {"truth": "x", "of": "all"},
                                                  "error_margin": 5})")),
      AllOf(FailsWith("no margin excuses"), Says("passes even when its stack is nearly absent")));
}

TEST(Run, KnowsAProfileByContentWhenNoneIsAllowed) {
  const TempFolder folder;
  const std::string expectation = R"({"no_profiles": true, "stacks": []})";
  folder.Write("profiler.log", "the profiler is off\n");
  folder.Write("settings.json", "{}");
  EXPECT_THAT(AnalyzeFolder(folder, expectation), Passes());
  folder.Write("profile.pprof", "");
  folder.Write("deep/out.bin", Worth(1));
  folder.Write("cut.cpuprofile", "{\"nodes\": [");
  EXPECT_THAT(AnalyzeFolder(folder, expectation),
              AllOf(FailsWith("deep/out.bin (pprof)"), Says("profile.pprof (unreadable"),
                    Says("cut.cpuprofile (")));
}

TEST(Run, NeitherHangsOnAPipeNorSkipsABrokenLink) {
  const TempFolder folder;
  folder.Write("profile.1", Worth(5));
  fs::create_directory_symlink(".", folder.path() / "loop");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive)), Passes());
  ASSERT_EQ(mkfifo((folder.path() / "profile.2").c_str(), 0600), 0);
  fs::create_symlink("nowhere", folder.path() / "profile.3");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(kFive)),
              AllOf(FailsWith("profile.2: is a pipe"), Says("profile.3: cannot read")));
}

TEST(Library, ReportsInsteadOfThrowing) {
  const TempFolder folder;
  folder.Write("profile", Worth(5));
  const fs::path file = folder.Write("e.json", Expecting(R"({RE: "a", "Value": 5})"));
  EXPECT_TRUE(AnalyzeProfiles(file, folder.path()).passed);
  EXPECT_FALSE(AnalyzeProfiles(file, folder.path(), true).passed);
  const AnalysisReport missing = AnalyzeProfiles(folder.path() / "none.json", folder.path());
  EXPECT_FALSE(missing.passed);
  EXPECT_THAT(missing.text, HasSubstr("none.json: cannot read"));
  EXPECT_THAT(missing.json, HasSubstr("\"passed\": false"));
}

}  // namespace
}  // namespace stackproof
