#include <fmt/format.h>

#include <random>

#include "analysis/expectation/parser.h"
#include "analysis/run/analyze.h"
#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

constexpr std::string_view kMerge = R"("merge_files": true,)";
constexpr std::string_view kTotal = R"({RE: "", "value": {"truth": "cpu_ns"}, "error_margin": 10})";

std::string Worth(int64_t value, int64_t seconds = 10) {
  return MakePprof({.samples = {{"main;a", {value}}}, .seconds = seconds});
}

class Accounting : public testing::Test {
 protected:
  TestVerdict Merged() const { return AnalyzeFolder(folder_, Expecting(kTotal, kMerge)); }
  void Truth(const std::string& name, int nanos) const {
    folder_.Write(name, fmt::format(R"({{"cpu_ns": {}}})", nanos));
  }

  TempFolder folder_;
};

TEST_F(Accounting, CountsALinkOrACompressedCopyOnceAndSaysSo) {
  const fs::path file = folder_.Write("profile.pprof", Worth(50));
  fs::create_symlink(file, folder_.path() / "latest.pprof");
  fs::create_hard_link(file, folder_.path() / "same.pprof");
  folder_.Write("profile.pprof.gz", Gzip(Worth(50)));
  Truth("truth.json", 50);
  fs::create_symlink("truth.json", folder_.path() / "truth.latest.json");
  EXPECT_THAT(Merged(),
              AllOf(PassesStrictly(),
                    Says("one): latest.pprof, profile.pprof.gz, same.pprof, truth.latest.json")));
  Truth("truth.json", 100);
  EXPECT_THAT(Merged(), FailsWith("(-50.0%)"));
}

TEST_F(Accounting, HoldsWithACopyOnlyIfItHoldsWithout) {
  folder_.Write("profile.1", Worth(50));
  folder_.Write("profile.2", Gzip(Worth(50)));
  for (const int truth : {50, 100}) {
    Truth("truth.json", truth);
    EXPECT_THAT(Merged(), FailsWith("profile.2 repeats profile.1"));
  }
  EXPECT_THAT(AnalyzeFolder(folder_, Expecting(R"({RE: "a$", "min_percent": 90})", kMerge)),
              Passes());
}

TEST_F(Accounting, JudgesOnlySumsWhereSeveralProfilesAreRepeated) {
  folder_.Write("profile.main", Worth(1000));
  for (const int value : {1, 2}) {
    for (const char* copy : {"x", "y"})
      folder_.Write(fmt::format("profile.{}{}", copy, value), Worth(value));
  }
  Truth("truth.json", 1000);
  EXPECT_THAT(Merged(), Passes());
  EXPECT_THAT(AnalyzeFolder(folder_, Expecting(R"({RE: "a$", "min_percent": 90})", kMerge)),
              FailsWith("may depend on whether that counts"));
}

TEST_F(Accounting, TakesLikeProcessesWithTheirOwnTruths) {
  for (const std::string worker : {"w1", "w2", "w3"}) {
    folder_.Write(worker + "/profile", Worth(50));
    Truth(worker + "/truth.json", 50);
  }
  EXPECT_THAT(Merged(), PassesStrictly());
}

TEST_F(Accounting, RefusesACopyOfATruth) {
  folder_.Write("profile", Worth(100));
  Truth("truth.1.json", 50);
  Truth("truth.2.json", 50);
  EXPECT_THAT(Merged(), PassesStrictly());
  fs::rename(folder_.path() / "truth.2.json", folder_.path() / "truth.1 copy.json");
  EXPECT_THAT(Merged(), FailsWith("they would count twice"));
}

TEST_F(Accounting, NoticesAProcessThatLeftOnlyItsTruth) {
  folder_.Write("w1/profile.pprof", Worth(50));
  Truth("w1/truth.json", 50);
  folder_.Write("w2/profiler.log", "it failed to start\n");
  folder_.Write("w2/heap.pprof",
                MakePprof({.samples = {{"a", {1}}}, .types = {{"space", "bytes"}}}));
  constexpr std::string_view kFiles = R"("pprof-regex": "^profile\\.",)";
  for (const std::string orphan : {"w2/truth.json", "truth.json"}) {
    Truth(orphan, 50);
    EXPECT_THAT(AnalyzeFolder(folder_, Expecting(kTotal, kMerge, kFiles)), FailsWith("(-50.0%)"));
    EXPECT_THAT(AnalyzeFolder(folder_, Expecting(kTotal, "", kFiles)),
                FailsWith("wrote a truth file but no profile: " + orphan));
    fs::remove(folder_.path() / orphan);
  }
}

TEST_F(Accounting, LeavesOutTheTruthOfAProfileThatTheRegexPassesOver) {
  folder_.Write("old/old.pprof", Worth(7));
  Truth("old/truth.json", 7);
  folder_.Write("new/new.pprof", Worth(50));
  Truth("new/truth.json", 50);
  EXPECT_THAT(AnalyzeFolder(folder_, Expecting(kTotal, kMerge, R"("pprof-regex": "^new",)")),
              AllOf(PassesStrictly(), Says("no assertion uses): old/truth.json"),
                    Says("by its name): old/old.pprof")));
}

TEST_F(Accounting, RefusesAMergedFileWithoutTheTypeOrADuration) {
  const std::string rate =
      Expecting(R"({RE: "", "value": 5})", kMerge, R"("scale_by_duration": true,)");
  folder_.Write("profile.1", Worth(25));
  folder_.Write("profile.2", MakePprof({.samples = {{"b", {25}}}}));
  EXPECT_THAT(AnalyzeFolder(folder_, rate), FailsWith("a merged profile has no duration"));
  folder_.Write("profile.1", Worth(50));
  folder_.Write("profile.2", MakePprof({.samples = {{"b", {25}}}, .types = {{"wall", "ns"}}}));
  EXPECT_THAT(AnalyzeFolder(folder_, rate), FailsWith("profile.2: no profile type"));
}

TEST_F(Accounting, TakesNeitherForeignJsonNorALogForWhatItIsNot) {
  const std::string absent = Expecting(R"({RE: "leak", "present": false})", "", "", "samples");
  folder_.Write("profile.1", "main;a 2\n");
  folder_.Write("profile.2", absent);
  EXPECT_THAT(AnalyzeFolder(folder_, absent), AllOf(Passes(), Says("own files): profile.2")));
  folder_.Write("profile.2", R"({"stacks": [[0]], "frames": ["leak"]})");
  EXPECT_THAT(AnalyzeFolder(folder_, absent), FailsWith("JSON, but in none of the formats"));
  fs::remove(folder_.path() / "profile.2");
  folder_.Write("profiler.log", "requests 120\n");
  EXPECT_THAT(AnalyzeFolder(folder_, absent), FailsWith("looks like a log"));
  fs::remove(folder_.path() / "profile.1");
  EXPECT_THAT(AnalyzeFolder(folder_, R"({"no_profiles": true, "stacks": []})"), PassesStrictly());
}

TEST_F(Accounting, ExcusesTheFirstProfileByItsNumber) {
  const std::string excusing =
      Expecting(R"({RE: "", "value": 5})", "", R"("allow_first_profile_failure": true,)");
  folder_.Write("profile_9_cpu", Worth(5));
  folder_.Write("profile_10_cpu", Worth(1));
  EXPECT_THAT(AnalyzeFolder(folder_, excusing), Not(Passes()));
}

TEST_F(Accounting, TakesInHowTheRunEnded) {
  folder_.Write("profile", Worth(50));
  Truth("truth.json", 50);
  folder_.Write("run.json", R"({"of": "another tool"})");
  EXPECT_THAT(Merged(), PassesStrictly());
  folder_.Write("run.json", R"({"version": 1, "ending": "deadline"})");
  EXPECT_THAT(Merged(), FailsWith("ended as \"deadline\""));
  folder_.Write("run.json", R"({"version": 1, "ending": "exited", "exit_code": 3})");
  EXPECT_THAT(Merged(), FailsWith("exited with code 3"));
}

TEST_F(Accounting, DoubtsARunWithoutProfilesThatEndedAtOnce) {
  const auto after = [&](double seconds) {
    folder_.Write(
        "run.json",
        fmt::format(R"({{"ending": "exited", "seconds": {}, "execution_time_sec": "10"}})",
                    seconds));
    return AnalyzeFolder(folder_, R"({"no_profiles": true, "stacks": []})");
  };
  EXPECT_THAT(after(2), DoubtsThat("too soon"));
  EXPECT_THAT(after(10), PassesStrictly());
}

TEST_F(Accounting, DoubtsALinkToAFolderThatItDoesNotRead) {
  const TempFolder elsewhere;
  folder_.Write("profile", Worth(50));
  Truth("truth.json", 50);
  fs::create_directory_symlink(elsewhere.path(), folder_.path() / "more");
  EXPECT_THAT(Merged(), DoubtsThat("more is a link to a folder elsewhere"));
}

// A run, and the ways in which people and tools rearrange one.
class RandomRun {
 public:
  explicit RandomRun(unsigned seed) : random_(seed), is_folded_(seed % 2 == 0) {
    for (size_t count = 1 + Pick(3); files_.size() < count;) {
      File file = {.name = NewName(),
                   .start_ns = static_cast<int64_t>(1 + Pick(2)) * kNanosPerSecond};
      for (size_t rows = 1 + Pick(4); file.samples.size() < rows;) {
        file.samples.push_back(
            {Pick(2) == 0 ? "main;a" : "main;b", {static_cast<int64_t>(2 + 2 * Pick(3))}});
        total_ += file.samples.back().values[0];
      }
      files_.push_back(file);
    }
  }

  // Mostly wrong, and by just the factors that a doubled or dropped file would make up for.
  std::string Expectation() {
    const double factor = std::array{0.5, 0.75, 1.0, 1.5, 2.0}[Pick(5)];
    const std::string entry =
        std::array{fmt::format(R"({{RE: "", "value": {}, "error_margin": 20}})",
                               factor * static_cast<double>(total_)),
                   fmt::format(R"({{RE: "a$", "percent": {}, "error_margin": 15}})", 20 + Pick(60)),
                   fmt::format(R"({{RE: "b$", "max_value": {}}})", Pick(12))}[Pick(3)];
    return Expecting(entry, kMerge, "", "samples");
  }

  void Rearrange() {
    File& file = files_[Pick(files_.size())];
    File other = file;
    other.name = NewName();
    switch (Pick(6)) {
      case 0:
        file.name = other.name;
        return;
      case 1:
        file.is_compressed = !file.is_compressed;
        return;
      case 2:
        logs_.emplace_back(std::array{"profiler.log", "stats.txt", "w/output.txt"}[Pick(3)]);
        return;
      case 3:
        other.is_compressed = Pick(2) == 0;
        has_copy_ = true;
        break;
      default:
        // Once a copy is cut up differently from its original, nothing can know it for one.
        if (has_copy_ || !Split(file, other)) return;
    }
    files_.push_back(other);
  }

  bool Passes(const std::string& expectation) const {
    const TempFolder folder;
    for (const File& file : files_) {
      std::string bytes;
      for (const TestSample& sample : file.samples)
        bytes += fmt::format("{} {}\n", sample.stack, sample.values[0]);
      if (!is_folded_)
        bytes = MakePprof({.samples = file.samples,
                           .types = {{"samples", "count"}},
                           .seconds = 1,
                           .start_ns = file.start_ns});
      folder.Write(file.name, file.is_compressed ? Gzip(bytes) : bytes);
    }
    for (const std::string& log : logs_) folder.Write(log, "requests 4\n");
    return Analyze(ParseExpectation(expectation), RunFolder(folder.path())).passed();
  }

  // False if two files are alike, which is refused before any rearranging.
  bool HasDistinctFiles() const {
    std::set<std::tuple<int64_t, int64_t, int64_t>> seen;
    return std::ranges::all_of(files_, [&](const File& file) {
      std::array<int64_t, 2> sums{};
      for (const TestSample& sample : file.samples)
        sums[sample.stack == "main;a" ? 0 : 1] += sample.values[0];
      return seen.emplace(is_folded_ ? 0 : file.start_ns, sums[0], sums[1]).second;
    });
  }

 private:
  struct File {
    std::string name;
    int64_t start_ns = 0;
    std::vector<TestSample> samples;
    bool is_compressed = false;
  };

  size_t Pick(size_t count) { return random_() % count; }
  std::string NewName() { return fmt::format("{}profile.{}", Pick(3) == 0 ? "w/" : "", random_()); }

  // By rows, or into two equal halves.
  bool Split(File& file, File& other) {
    if (file.samples.size() > 1 && Pick(2) == 0) {
      other.samples = {file.samples.back()};
      file.samples.pop_back();
      return true;
    }
    if (std::ranges::any_of(file.samples, [](const TestSample& s) { return s.values[0] % 2 != 0; }))
      return false;
    for (TestSample& sample : file.samples) sample.values[0] /= 2;
    other.samples = file.samples;
    return true;
  }

  std::mt19937 random_;
  bool is_folded_;
  bool has_copy_ = false;
  int64_t total_ = 0;
  std::vector<File> files_;
  std::vector<std::string> logs_;
};

TEST(AccountingProperty, NoRearrangingOfFilesTurnsAFailureIntoAPass) {
  int failures = 0;
  int passes = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    RandomRun run(seed);
    const std::string expectation = run.Expectation();
    if (!run.HasDistinctFiles()) continue;
    const bool passed = run.Passes(expectation);
    ++(passed ? passes : failures);
    for (int step = 0; step < 4 && !passed; ++step) {
      run.Rearrange();
      ASSERT_FALSE(run.Passes(expectation))
          << "seed " << seed << ", step " << step << ": " << expectation;
    }
  }
  EXPECT_GT(failures, 200);
  EXPECT_GT(passes, 100);
}

TEST_F(Accounting, ACopyDoesNotStandInForAProcessThatLostItsProfile) {
  folder_.Write("p1/profile.pprof", Worth(50));
  Truth("p1/truth.json", 50);
  Truth("p2/truth.json", 51);
  folder_.Write("p2/profile.pprof", Worth(50));
  EXPECT_THAT(Merged(), FailsWith("may depend on whether that counts"));
}

TEST_F(Accounting, SeesACopyInAnotherFormat) {
  folder_.Write(
      "profile.pprof",
      MakePprof({.samples = {{"main;a", {50}}}, .types = {{"samples", "count"}}, .seconds = 10}));
  folder_.Write("profile.folded", "main;a 50\n");
  const std::string expectation =
      R"({"stacks": [{"profile-type": "samples", "merge_files": true, "stack-content": [{"regular_expression": "", "value": 100}]}]})";
  EXPECT_THAT(AnalyzeFolder(folder_, expectation), FailsWith("repeats"));
}

TEST(AccountingOfLogs, AddsNoLogToFoldedStacks) {
  const std::string expectation =
      R"({"stacks": [{"profile-type": "samples", "merge_files": true, "stack-content": [{"regular_expression": "", "value": 100}]}]})";
  for (const auto& [name, text] :
       {std::pair("profiler.out", "requests 50\n"), {"profile.log.2026-01-01", "a=1;b=2 50\n"}}) {
    const TempFolder folder;
    folder.Write("profile.folded", "main;a 50\n");
    folder.Write(name, text);
    EXPECT_THAT(AnalyzeFolder(folder, expectation), FailsWith("may be a log")) << name;
  }
}

TEST_F(Accounting, ReadsACompressedTruthAndDoubtsOneThatWasCopiedAway) {
  folder_.Write("profile.pprof", Worth(100));
  Truth("truth.1.json", 100);
  const fs::path other = folder_.Write("truth.2.json.gz", Gzip(R"({"cpu_ns": 99})"));
  EXPECT_THAT(Merged(), FailsWith("(-49.7%)"));
  fs::remove(other);
  Truth("truth.1.json", 50);
  Truth("backup/truth.json", 50);
  EXPECT_THAT(Merged(), FailsWith("remove the copy"));
}

}  // namespace
}  // namespace stackproof
