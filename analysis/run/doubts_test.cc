// Every kind of warning has an example here, which must end as its class says.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <type_traits>

#include "analysis/support/file.h"
#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

static_assert(!std::is_default_constructible_v<Warning> &&
                  !std::is_constructible_v<WarningKind, std::string> &&
                  !std::is_constructible_v<WarningKind, std::string_view>,
              "a warning must name a kind of the table, which gives it its class");

constexpr int64_t kStart = 1'000 * kNanosPerSecond;
constexpr std::string_view kNoLeak = R"({RE: "leak", "present": false})";
constexpr std::string_view kTotal = R"({RE: "", "value": {"truth": "n"}, "error_margin": 10})";
constexpr std::string_view kMerged = R"("merge_files": true,)";

using Files = std::map<std::string, std::string>;

TestVerdict Judge(const Files& files, const std::string& expectation) {
  const TempFolder folder;
  for (const auto& [name, bytes] : files) folder.Write(name, bytes);
  return AnalyzeFolder(folder, expectation);
}

std::string Thirds() {
  return MakePprof({.samples = {{"main;a", {100}, {{"thread name", "MainThread"}}},
                                {"main;b", {200}, {{"thread name", "MainThread"}}}}});
}

TestVerdict OnThirds(std::string_view entries, std::string_view block = "",
                     std::string_view file = "") {
  return AnalyzeFile(Thirds(), Expecting(entries, block, file));
}

std::string Stackprof(int taken, int missed) {
  return fmt::format(
      R"({{"mode": "custom", "missed_samples": {}, "frames": {{"1": {{"name": "a"}}}}, "raw": [1, 1, {}]}})",
      missed, taken);
}

// Six seconds of wall time, in so many samples.
std::string WallStackprof(int taken, int missed) {
  const std::vector<int> gaps(static_cast<size_t>(taken), 6'000'000 / taken);
  return fmt::format(
      R"({{"mode": "wall", "interval": 1000, "missed_samples": {}, "frames": {{"1": {{"name": "a"}}}},
          "raw": [1, 1, {}], "raw_timestamp_deltas": [{}]}})",
      missed, taken, fmt::join(gaps, ","));
}

TestVerdict WallTotal(int taken, int missed, std::string_view block = "") {
  return Judge({{"profile", WallStackprof(taken, missed)}, {"truth.json", R"({"n": 6e9})"}},
               Expecting(kTotal, block, "", "wall-time"));
}

std::string RunFile(int seconds) {
  return fmt::format(
      R"({{"ending": "exited", "exit_code": 0, "seconds": {}, "execution_time_sec": "10",
          "started": "2026-01-01T00:00:00Z", "ended": "2026-01-01T00:00:10Z"}})",
      seconds);
}

// Field 7, drop_frames, with an index that is past the table of strings.
std::string InvalidPprof() { return Thirds() + "\x38\x7f"; }

std::string TwoClocks(std::string_view second) {
  return fmt::format(
      "app 1 1.000000: 1000 cpu-clock:\n\t1 a (/app)\n\napp 1 1.000000: 5000 {}:\n\t1 a (/app)\n\n",
      second);
}

const std::map<std::string_view, std::function<TestVerdict()>> kExamples = {
    {"unknown_key", [] { return OnThirds(R"({RE: "a$", "present": true, "min_percnet": 90})"); }},
    {"repeated_key", [] { return OnThirds(R"({RE: "a$", "value": 5, "value": 100})"); }},
    {"control_character", [] { return OnThirds(R"({RE: "\bb\b", "present": false})"); }},
    {"stray_anchor", [] { return OnThirds(R"({RE: "x|Outer$Inner", "present": false})"); }},
    {"cannot_fail", [] { return OnThirds(R"({RE: "a$", "max_percent": 100})"); }},
    {"cannot_hold", [] { return OnThirds(R"({RE: "a$", "min_percent": 101})"); }},
    {"dead_sampler",
     [] {
       return AnalyzeProfile({.samples = {{"a", {0, 1}}},
                              .types = {{"cpu-time", "nanoseconds"}, {"wall-time", "nanoseconds"}}},
                             Expecting(kNoLeak));
     }},
    {"no_symbols",
     [] { return AnalyzeFile("main;0x1f0;0x2a0 5\n", Expecting(kNoLeak, "", "", "samples")); }},
    {"missing_label",
     [] {
       return OnThirds(R"({RE: "", "max_percent": 1, "labels": [{"key": "k", "values": ["v"]}]})");
     }},
    {"misspelt_value",
     [] {
       return OnThirds(
           R"({RE: "", "max_percent": 1, "labels": [{"key": "thread name", "values": ["Mainthread"]}]})");
     }},
    {"missing_detail",
     [] {
       return AnalyzeProfile(
           {.samples = {{"main@m.py;a", {1}}}},
           Expecting(R"({RE: "", "frames": [{"name": "^a$", "file": "x"}], "present": false})"));
     }},
    {"uncovered_window",
     [] {
       return AnalyzeProfile(
           {.samples = {{"a", {1}, {}, kStart}, {"a", {1}, {}, kStart + 1}}, .seconds = 10},
           Expecting(R"({RE: "leak", "present": false, "window": {"to_sec": 10}})"));
     }},
    {"negative_share",
     [] {
       return AnalyzeProfile({.samples = {{"a", {5}}, {"b", {-1}}}},
                             Expecting(R"({RE: "a", "min_percent": 90})"));
     }},
    {"no_duration",
     [] { return OnThirds(R"({RE: "a$", "value": 100})", "", R"("scale_by_duration": true,)"); }},
    {"estimated_stack",
     [] {
       return AnalyzeFile(
           "events: Ir\nfn=main\ncfn=f\ncalls=1 1\n1 9\nfn=f\n1 9\ncfn=f\ncalls=1 1\n1 5\n",
           Expecting(R"({RE: "^main;f$", "value": 9})", "", "", "Ir"));
     }},
    {"total_from_gaps", [] { return WallTotal(2, 0); }},
    {"declared_loss",
     [] { return AnalyzeFile(Stackprof(10, 990), Expecting(kNoLeak, "", "", "samples")); }},
    {"damaged_file",
     [] {
       return AnalyzeFile("heap profile: 2: 200 [2: 200] @ heapprofile\n1: 100 [1: 100] @ 0x1\n",
                          Expecting(R"({RE: "", "value": 100})", "", "", "inuse-space"));
     }},
    {"invalid_file", [] { return AnalyzeFile(InvalidPprof(), Expecting(kNoLeak)); }},
    {"outside_run",
     [] { return Judge({{"profile", Thirds()}, {"run.json", RunFile(10)}}, Expecting(kNoLeak)); }},
    {"ambiguous_type",
     [] { return AnalyzeFile(TwoClocks("task-clock"), Expecting(kNoLeak, "", "", "cpu-time")); }},
    {"shared_truth",
     [] {
       return Judge(
           {{"profile.1", Thirds()}, {"profile.2", Thirds()}, {"truth.json", R"({"n": 300})"}},
           Expecting(kTotal));
     }},
    {"lost_profile",
     [] {
       return Judge(
           {{"profile.7.1", Thirds()},
            {"truth.7.json", R"({"a": 1, "n": 3})"},
            {"truth.8.json", R"({"a": 2, "n": 6})"}},
           Expecting(R"({RE: "a$", "percent": {"truth": "a", "of": "n"}, "error_margin": 1})",
                     kMerged));
     }},
    {"mixed_snapshots",
     [] {
       const auto heap = [](int64_t bytes) {
         return MakePprof({.samples = {{"a", {bytes}}}, .types = {{"inuse-space", "bytes"}}});
       };
       return Judge({{"profile-a", heap(4)}, {"profile-b", heap(6)}},
                    Expecting(R"({RE: "", "value": 10})", kMerged, "", "inuse-space"));
     }},
    {"linked_folder",
     [] {
       const TempFolder folder;
       const TempFolder elsewhere;
       folder.Write("profile", Thirds());
       fs::create_directory_symlink(elsewhere.path(), folder.path() / "worker");
       return AnalyzeFolder(folder, Expecting(kNoLeak));
     }},
    {"short_run",
     [] { return Judge({{"run.json", RunFile(1)}}, R"({"no_profiles": true, "stacks": []})"); }},
    {"key_case", [] { return OnThirds(R"({RE: "a$", "Value": 100})"); }},
    {"margin_reaches_zero",
     [] { return OnThirds(R"({RE: "a$", "percent": 30, "error_margin": 40})"); }},
    {"whole_share", [] { return OnThirds(R"({RE: ".*", "percent": 100})"); }},
    {"nothing_asserted", [] { return Judge({}, R"({"note": "It must start.", "stacks": []})"); }},
    {"minor_loss",
     [] { return AnalyzeFile(Stackprof(995, 5), Expecting(kNoLeak, "", "", "samples")); }},
    {"twin_type",
     [] { return AnalyzeFile(TwoClocks("task-clock"), Expecting(kNoLeak, "", "", "cpu-clock")); }},
};

class EachKind : public testing::TestWithParam<WarningRow> {};

TEST_P(EachKind, EndsAsItsClassSays) {
  const auto [name, in_class] = GetParam();
  ASSERT_TRUE(kExamples.contains(name)) << "a new kind needs an example";
  TestVerdict verdict = kExamples.at(name)();
  EXPECT_THAT(verdict, Says(fmt::format("[{}]", name)));
  if (in_class == WarningClass::kDoubt) {
    EXPECT_THAT(verdict, AllOf(DoubtsThat(""), Not(Says("  ok  "))));
    return;
  }
  EXPECT_THAT(verdict, WarnsOf(""));
  verdict.run_result.strict = true;
  EXPECT_FALSE(verdict.run_result.passed());
}

INSTANTIATE_TEST_SUITE_P(Warnings, EachKind, testing::ValuesIn(kWarningKinds),
                         [](const auto& test) { return std::string(test.param.name); });

TEST(Doubts, ReachOnlyThePartWhereTheyStand) {
  const std::string entries = R"({RE: "a$", "value": 100}, {RE: "b$", "value": 200, "lables": []})";
  EXPECT_THAT(OnThirds(entries), FailsWith("1 of 2 assertions held, 1 could not be judged"));
  EXPECT_THAT(OnThirds(entries, R"("merge_file": true,)"),
              AllOf(Says("0 of 2 assertions held"), Says("merge_file"), Says("lables")));
  EXPECT_THAT(OnThirds(R"({RE: "a$", "value": 100, "x": 1, "y": 2})"),
              AllOf(Says(R"(key "x")"), Says(R"(key "y")")));
}

TEST(Doubts, ReachARunFileThatSaysTwoThings) {
  EXPECT_THAT(Judge({{"profile", Thirds()},
                     {"run.json", R"({"ending": "exited", "exit_code": 139, "exit_code": 0})"}},
                    Expecting(kNoLeak)),
              FailsWith("given twice"));
}

TEST(Doubts, AccuseNobody) {
  EXPECT_THAT(OnThirds(R"({RE: "a$", "percent": 30, "error_marign": 5})"),
              DoubtsThat("error_margin"));
}

TEST(Doubts, LeaveFreeTextAlone) {
  EXPECT_THAT(
      OnThirds(R"({RE: "a$", "value": 100, "_why": 1, "$id": "x", "note": "", "Comment": ""})",
               R"("_min_samples": 9,)", R"("$comment": [],)"),
      PassesStrictly());
  EXPECT_THAT(Judge({{"profile", Thirds()}, {"truth.json", R"({"_why": "text", "_n": 300})"}},
                    Expecting(R"({RE: "", "value": {"truth": "_n"}})")),
              PassesStrictly());
}

TEST(Doubts, SayThatNothingWasAsserted) {
  EXPECT_THAT(kExamples.at("nothing_asserted")(),
              AllOf(Says("NOTHING ASSERTED"), Not(Says("PASSED"))));
}

TEST(Doubts, SpareARuleThatIsAllowed) {
  EXPECT_THAT(
      AnalyzeFile(InvalidPprof(),
                  Expecting(kNoLeak, "", R"("valid": {"allow": ["dangling_index", "date"]},)")),
      PassesStrictly());
  EXPECT_THAT(Judge({{"profile", Thirds()}, {"run.json", RunFile(10)}},
                    Expecting(kNoLeak, kMerged, R"("valid": {"allow": ["outside_run", "date"]},)")),
              PassesStrictly());
  EXPECT_THAT(
      Judge({{"profile", Thirds()}, {"run.json", RunFile(10)}}, Expecting(kNoLeak, kMerged)),
      DoubtsThat("outside its run"));
}

TEST(Doubts, SpareAnAbsenceBesideAFewFramesWithoutASymbol) {
  EXPECT_THAT(AnalyzeFile("start;0x1f0;main;a 5\n", Expecting(kNoLeak, "", "", "samples")),
              PassesStrictly());
}

TEST(TotalFromGaps, NeedsThirtySamplesAndNoLargeLoss) {
  EXPECT_THAT(WallTotal(29, 0), DoubtsThat("count is only 29"));
  EXPECT_THAT(WallTotal(30, 0), PassesStrictly());
  EXPECT_THAT(WallTotal(600, 30), PassesStrictly());
  EXPECT_THAT(WallTotal(600, 5400), DoubtsThat("lost 90.0% of its samples"));
  EXPECT_THAT(WallTotal(600, 5400, R"("min_samples": 100,)"), DoubtsThat("lost 90.0%"));
  EXPECT_THAT(WallTotal(600, 5400, R"("min_samples": 5000,)"),
              AllOf(FailsWith("sampling events"), Not(Says("cannot be judged"))));
}

TEST(AnExpectedStack, MustBeThereWhateverTheMargin) {
  const auto among = [](int samples, std::string_view entry, std::string_view block = "") {
    return AnalyzeFile(fmt::format("main;b {}\n", samples), Expecting(entry, block, "", "samples"));
  };
  const std::string share = R"({RE: ";a$", "percent": 5, "error_margin": 12})";
  EXPECT_THAT(among(100, share), FailsWith("no margin excuses"));
  EXPECT_THAT(among(99, share), AllOf(Passes(), Says("too few samples")));
  EXPECT_THAT(among(100, R"({RE: ";a$", "value": 50, "error_margin": 100})"), Not(Passes()));
  EXPECT_THAT(among(100, R"({RE: ";a$"})", R"("value-matching-sum": 50, "error-margin": 100,)"),
              Not(Passes()));
  EXPECT_THAT(among(100, R"({RE: ";a$", "percent": 0, "error_margin": 12})"), PassesStrictly());
  EXPECT_THAT(OnThirds(R"({RE: ";c$", "percent": 1, "error_margin": 2})"), Not(Passes()));
}

TEST(ALostProfile, IsFoundByItsProcess) {
  const auto beside_two_truths = [](Files files) {
    files["truth.7.json"] = R"({"a": 1, "n": 3})";
    files["truth.8.json"] = R"({"a": 2, "n": 6})";
    return Judge(
        files, Expecting(R"({RE: "a$", "percent": {"truth": "a", "of": "n"}, "error_margin": 1})"));
  };
  const auto of = [](const std::string& process) {
    return MakePprof({.samples = {{"a", {1}, {{"process_id", process}}}, {"b", {2}}}});
  };
  EXPECT_THAT(beside_two_truths({{"cpu-7.pprof", Thirds()}}), DoubtsThat("truth.8.json"));
  EXPECT_THAT(beside_two_truths({{"profile", of("8")}}), DoubtsThat("truth.7.json"));
  EXPECT_THAT(beside_two_truths({{"cpu-7.pprof", Thirds()}, {"profile", of("8")}}),
              PassesStrictly());
  // It may be of both, or number them as the host does. Only a total would tell.
  EXPECT_THAT(beside_two_truths({{"profile", Thirds()}}), DoubtsThat("one of truth.7.json"));
  EXPECT_THAT(beside_two_truths({{"profile", of("4242")}}), DoubtsThat("one of truth.7.json"));
  EXPECT_THAT(beside_two_truths({{"a.pprof", of("4242")}, {"b.pprof", of("4243")}}),
              PassesStrictly());
  EXPECT_THAT(Judge({{"profile", Thirds()},
                     {"truth.7.json", R"({"n": 100})"},
                     {"truth.8.json", R"({"n": 200})"}},
                    Expecting(kTotal)),
              PassesStrictly());
}

TEST(AnAbsence, IsNotProvedByAStrayAnchorAnywhere) {
  for (const char* regex :
       {"(Outer$Inner)", "Outer$.*run", R"(Outer$\\w+)", "Outer$[A-Z]", "A$1"}) {
    EXPECT_THAT(OnThirds(fmt::format(R"({{RE: "{}", "present": false}})", regex)),
                DoubtsThat("anchor"))
        << regex;
    EXPECT_THAT(OnThirds(fmt::format(
                    R"({{RE: "", "frames": [{{"name": "{}"}}], "present": false}})", regex)),
                DoubtsThat("anchor"));
  }
  for (const char* regex :
       {R"(Outer\\$Inner)", "Outer[$]Inner", "x(;|$)", "x$|y$", "x$.*", "[a$b]x"})
    EXPECT_THAT(OnThirds(fmt::format(R"({{RE: "{}", "present": false}})", regex)), PassesStrictly())
        << regex;
}

TEST(AnAbsence, IsNotProvedByFramesThatOnlyStandIn) {
  for (const char* frame :
       {"libfoo.so.1+0x1f", "[libfoo.so]", "0x7f12 (libfoo.so)", "app`0x1f0", "[unknown] (app)"}) {
    EXPECT_THAT(AnalyzeFile(fmt::format("_start;libc;libc;{0};{0} 5\n", frame),
                            Expecting(kNoLeak, "", "", "samples")),
                DoubtsThat("no symbol"))
        << frame;
  }
  EXPECT_THAT(AnalyzeFile("0x1;0x2 999\nmain;leak 1\n",
                          Expecting(R"({RE: "leak", "max_percent": 1})", "", "", "samples")),
              DoubtsThat("no symbol"));
}

TEST(AnAbsence, IsProvedBesideTheNamesThatAreExpected) {
  const auto beside = [](std::string_view entry) {
    return AnalyzeFile("main;keep;0x1;0x2;0x3 90\nmain;other;0x1;0x2;0x3 10\n",
                       Expecting(fmt::format("{}, {}", kNoLeak, entry), "", "", "samples"));
  };
  EXPECT_THAT(beside(R"({RE: ";keep;", "percent": 90})"), PassesStrictly());
  EXPECT_THAT(beside(R"({RE: ";other;", "percent": 10})"), DoubtsThat("no symbol"));
  EXPECT_THAT(beside(R"({RE: "", "value": 100})"), DoubtsThat("no symbol"));
}

TEST(AnAbsence, IsNotProvedByASilenceInItsWindow) {
  TestProfile profile = {.seconds = 10};
  for (int i = 0; i < 1000; ++i) {
    if (i < 210 || i > 980)
      profile.samples.push_back({"a", {1}, {}, kStart + i * kNanosPerSecond / 100});
  }
  const auto until = [&](int second) {
    return AnalyzeProfile(
        profile, Expecting(fmt::format(
                     R"({{RE: "x", "present": false, "window": {{"to_sec": {}}}}})", second)));
  };
  EXPECT_THAT(until(2), PassesStrictly());
  EXPECT_THAT(until(9), DoubtsThat("for 6.91 s of it"));
}

TEST(AnAbsence, IsNotProvedByASamplerThatDied) {
  const auto lasting = [](int samples, std::string_view entries) {
    TestProfile profile = {.seconds = 10};
    for (int i = 0; i < samples; ++i)
      profile.samples.push_back({"a", {1}, {}, kStart + i * kNanosPerSecond / 100});
    return Judge({{"profile", MakePprof(profile)}, {"truth.json", R"({"n": 200})"}},
                 Expecting(entries));
  };
  EXPECT_THAT(lasting(200, kNoLeak), DoubtsThat("the last 8.01 s"));
  EXPECT_THAT(lasting(600, kNoLeak), PassesStrictly());
  EXPECT_THAT(lasting(200, fmt::format("{}, {}", kNoLeak, kTotal)), PassesStrictly());
}

TEST(AnAbsence, IsNotProvedByAListThatWasMeantAsAChoice) {
  EXPECT_THAT(
      OnThirds(
          R"({RE: "", "max_percent": 1, "labels": [{"key": "thread name", "values": ["MainThread", "idle"]}]})"),
      DoubtsThat("whole list"));
}

TEST(TotalFromGaps, DoesNotRestOnOneOfThem) {
  std::vector<int> gaps(40, 1000);
  gaps.back() = 5'961'000;
  const std::string died = fmt::format(
      R"({{"mode": "wall", "interval": 1000, "frames": {{"1": {{"name": "a"}}}}, "raw": [1, 1, 40], "raw_timestamp_deltas": [{}]}})",
      fmt::join(gaps, ","));
  EXPECT_THAT(Judge({{"profile", died}, {"truth.json", R"({"n": 6e9})"}},
                    Expecting(kTotal, "", "", "wall-time")),
              DoubtsThat("a single gap has 99%"));
}

TEST(AStaleProfile, IsKnownByItsSamplesAlone) {
  const TestProfile stale = {.samples = {{"a", {1}, {}, 1'700'000'000 * kNanosPerSecond}},
                             .start_ns = 0};
  EXPECT_THAT(Judge({{"profile", MakePprof(stale)}, {"run.json", RunFile(10)}}, Expecting(kNoLeak)),
              DoubtsThat("outside its run"));
}

}  // namespace
}  // namespace stackproof
