#include <fmt/format.h>

#include <random>

#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

constexpr int64_t kSecond = kNanosPerSecond;
constexpr int64_t kStart = 1'000 * kSecond;
constexpr std::string_view kScaled = R"("scale_by_duration": true,)";

TestVerdict OnThirds(std::string_view entries, std::string_view block = "",
                     std::string_view file = "") {
  return AnalyzeProfile(
      {.samples = {{"main;a", {331}, {{"thread name", "t1"}}, kStart},
                   {"main;b", {669}, {{"thread name", "t2"}}, kStart + 4 * kSecond}},
       .seconds = 10},
      Expecting(entries, block, file));
}

TEST(Judge, TruncatesAShareOnlyAgainstWholeNumbers) {
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "percent": 66})"),
              AllOf(Passes(), Says("expected 66% ± 0 points, actual 66.9% (compared as 66)")));
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "percent": 67})"), Not(Passes()));
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "percent": 66, "error_margin": 0.5})"), Not(Passes()));
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "percent": 66.7, "error_margin": 0.2})"), Passes());
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "percent": 66.7, "error_margin": 0.19})"), Not(Passes()));
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "min_percent": 66.9, "max_percent": 66.9})"), Passes());
}

TEST(Judge, TakesTheEntrysMarginEvenIfZero) {
  constexpr std::string_view kBlock = R"("error-margin": 12,)";
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "value": 600})", kBlock), Passes());
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "value": 600, "error_margin": 0})", kBlock), Not(Passes()));
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "value": 600, "error_margin": 11})"), FailsWith("(+11.5%)"));
}

TEST(Judge, ScalesValuesBoundsAndSumsByTheDuration) {
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "value": 66.9, "max_value": 67})", "", kScaled), Passes());
  EXPECT_THAT(OnThirds(R"({RE: ";b$", "min_value": 67})", "", kScaled), Not(Passes()));
  EXPECT_THAT(OnThirds(R"({RE: "main"}, {RE: ";b$"})", R"("value-matching-sum": 166.9,)", kScaled),
              Passes());
  EXPECT_THAT(OnThirds(R"({RE: ";b$"})", R"("value-matching-sum": 100,)", kScaled),
              FailsWith("main;a"));
  // Within a window, the rate is over the part of it that the profile covers.
  EXPECT_THAT(
      OnThirds(R"({RE: "", "value": 111.5, "window": {"from_sec": 4, "to_sec": 99}})", "", kScaled),
      AllOf(Says("actual 111.5 "), DoubtsThat("do not cover the entry's window")));
}

TEST(Judge, IsExactPastSixtyFourBits) {
  constexpr int64_t kMost = std::numeric_limits<int64_t>::max();
  const TestProfile huge = {
      .samples = {{"a", {kMost}}, {"a", {kMost}}, {"b", {kMost}}, {"c", {1}}}};
  EXPECT_THAT(AnalyzeProfile(huge, Expecting(R"({RE: "a", "percent": 66})")), Passes());
  EXPECT_THAT(AnalyzeProfile(huge, Expecting(R"({RE: "b", "value": 9223372036854775806})")),
              Not(Passes()));
  const TestProfile nearly_all = {.samples = {{"a", {1'000'000'000'000'000}}, {"b", {1}}}};
  EXPECT_THAT(AnalyzeProfile(nearly_all, Expecting(R"({RE: "a", "min_percent": 100})")),
              Not(Passes()));
}

TEST(Judge, ProvesNothingAboutNothing) {
  const std::string absent = Expecting(R"({RE: "x", "value": 0})");
  EXPECT_THAT(AnalyzeProfile({}, absent), FailsWith("no samples"));
  EXPECT_THAT(AnalyzeProfile({.samples = {{"a", {0}}}}, absent), FailsWith("no samples"));
  EXPECT_THAT(AnalyzeProfile({.samples = {{"a", {5}}, {"b", {-5}}}},
                             Expecting(R"({RE: "x", "max_percent": 5})")),
              FailsWith("the total is zero"));
  EXPECT_THAT(OnThirds(R"({RE: "x", "present": false, "of": {RE: "y"}})"), FailsWith("\"of\""));
  EXPECT_THAT(OnThirds(R"({RE: "", "present": false, "window": {"from_sec": 5}})"),
              FailsWith("begins after the profile's last sample, at 4 s"));
  EXPECT_THAT(AnalyzeProfile({.samples = {{"a", {0, 1}}}, .types = {{"cpu", "ns"}, {"wall", "ns"}}},
                             absent),
              DoubtsThat("if its sampler were dead"));
  EXPECT_THAT(OnThirds(R"({RE: "", "present": false, "window": {"from_sec": 1, "to_sec": 4}})"),
              DoubtsThat("window has no sample"));
  EXPECT_THAT(AnalyzeProfile({.samples = {{"a", {1}, {}, kStart}, {"b", {1}}}, .seconds = 9},
                             Expecting(R"({RE: "b", "present": false, "window": {"to_sec": 5}})")),
              FailsWith("timestamp on every sample"));
}

TEST(Judge, SaysWhetherTheRegexOrTheLabelsMissed) {
  EXPECT_THAT(OnThirds(R"({RE: "main;helper;a$", "percent": 33})"),
              AllOf(FailsWith("the regex missed"), Says("):\n           33.10%  main;a\n")));
  EXPECT_THAT(
      OnThirds(
          R"({RE: ";a$", "percent": 33, "labels": [{"key": "thread name", "values": ["t"]}]})"),
      AllOf(FailsWith("the labels missed: the regex matches 33.1%"), Says("{thread name=t1}")));
  EXPECT_THAT(
      OnThirds(R"({RE: ";a$", "percent": 50})"),
      AllOf(FailsWith("the amount that is off"), Says("*  33.10%  main;a"), Says("main;b")));
}

TEST(Judge, MatchesLabelsAsWholeListsUnderAnySpelling) {
  const TestProfile profile = {.samples = {{"a", {1}, {{"tag", "y"}, {"tag", "x"}}},
                                           {"a", {2}, {{"tag", "x"}}},
                                           {"a", {4}, {{"process.pid", "7"}, {"process_id", "7"}}},
                                           {"a", {8}, {{"span_id", "00000000000000ff"}}},
                                           {"a", {16}, {{"span id", "255"}}},
                                           {"a", {32}, {{"span id", "-1"}}}}};
  const auto amount_of = [&](std::string_view label) {
    const auto entry = fmt::format(R"({{RE: "", "min_value": 1, "labels": [{{{}}}]}})", label);
    return AnalyzeProfile(profile, Expecting(entry)).run_result.blocks[0].assertions[0].actual;
  };
  EXPECT_EQ(amount_of(R"("key": "tag", "values": ["x", "y"])"), 1);
  EXPECT_EQ(amount_of(R"("key": "tag", "values": ["x"])"), 2);
  EXPECT_EQ(amount_of(R"("key": "tag", "values_regex": "x")"), 2);
  EXPECT_EQ(amount_of(R"("key": "tag", "present": false)"), 60);
  EXPECT_EQ(amount_of(R"("key": "process_id", "values": ["7"])"), 4);
  EXPECT_EQ(amount_of(R"("key": "process.pid", "values": ["7"])"), 4);
  EXPECT_EQ(amount_of(R"("key": "span id", "values": ["255"])"), 24);
  EXPECT_EQ(amount_of(R"("key": "span.id", "values": ["00000000000000ff"])"), 24);
  EXPECT_EQ(amount_of(R"("key": "span id", "values": ["ff"])"), 0);
  EXPECT_EQ(amount_of(R"("key": "span id", "values": ["18446744073709551615"])"), 32);
}

TEST(Judge, ServesATypeByItsMeaningAndCountsItsEvents) {
  const TestProfile profile = {.samples = {{"a", {3, 5}}, {"b", {4, 0}}},
                               .types = {{"samples", "count"}, {"cpu", "microseconds"}}};
  constexpr std::string_view kEntry = R"({RE: "a", "value": 5000})";
  EXPECT_THAT(AnalyzeProfile(profile, Expecting(kEntry, R"("unit": "us", "min_samples": 3,)")),
              AllOf(Passes(), Says("read from the type cpu")));
  EXPECT_THAT(AnalyzeProfile(profile, Expecting(kEntry, R"("min_samples": 4,)")), Not(Passes()));
  EXPECT_THAT(AnalyzeProfile(profile, Expecting(kEntry, R"("unit": "nanoseconds",)")),
              FailsWith("microseconds"));
  EXPECT_THAT(AnalyzeProfile(profile, Expecting(kEntry, "", "", "wall-time")),
              FailsWith("has: samples (count), cpu (microseconds)"));
}

TEST(Judge, DoesNotTakeAScaledUpHeapForManySamples) {
  const std::string heap = "heap profile: 1: 16 [2: 32] @ heap_v2/524288\n1: 16 [2: 32] @ 0x1\n";
  for (const char* type : {"alloc-space", "alloc-samples"}) {
    EXPECT_THAT(AnalyzeFile(heap, Expecting(R"({RE: "", "present": true})", R"("min_samples": 3,)",
                                            "", type)),
                FailsWith("expected at least 3, actual 2"));
  }
}

TEST(Judge, TellsAnAssertionThatRestsOnEstimatedStacks) {
  const auto on_a_cycle = [](std::string_view entry) {
    return AnalyzeFile(
        "events: n\nfn=main\ncfn=eval\ncalls=1 1\n1 90\ncfn=log\ncalls=1 1\n1 10\nfn=log\n1 10\n"
        "fn=eval\n1 90\ncfn=apply\ncalls=1 1\n1 90\nfn=apply\ncfn=eval\ncalls=1 1\n1 90\n",
        Expecting(entry, "", "", "n"));
  };
  EXPECT_THAT(on_a_cycle(R"({RE: "apply|log", "max_percent": 15})"), DoubtsThat("call graph"));
  EXPECT_THAT(on_a_cycle(R"({RE: "^main;log$", "percent": 10})"), PassesStrictly());
}

TEST(Judge, RecognizesTheKernelTickBehindALostTotal) {
  const auto with_samples = [](int64_t count, int64_t period = 1'000'000) {
    const TempFolder folder;
    folder.Write("truth.json", R"({"cpu_ns": 10000000000})");
    folder.Write("profile.pprof",
                 MakePprof({.samples = {{"a", {count, count * period}}},
                            .types = {{"samples", "count"}, {"cpu", "nanoseconds"}},
                            .seconds = 5}));
    return AnalyzeFolder(
        folder, Expecting(R"({RE: "", "value": {"truth": "cpu_ns"}, "error_margin": 10})"));
  };
  EXPECT_THAT(
      with_samples(2530),
      AllOf(FailsWith("253 samples per second of true CPU time"),
            Says("50.6% of the duration according to the profile, 200.0% according to the OS")));
  EXPECT_THAT(with_samples(1250), FailsWith("250 samples per second of wall time"));
  EXPECT_THAT(with_samples(7000), AllOf(Not(Passes()), Not(Says("CONFIG_HZ"))));
  // It asked for 99 Hz, which no tick holds back.
  EXPECT_THAT(with_samples(495, 10'101'010), AllOf(Not(Passes()), Not(Says("CONFIG_HZ"))));
}

TEST(Judge, InfersEachRuntimesStates) {
  struct Case {
    const char* runtime;
    const char* stack;
    const char* state;
  };
  for (const auto& [runtime, stack, state] : std::initializer_list<Case>{
           {"ruby", "main;Kernel#sleep", "sleeping"},
           {"ruby", "main@a.rb;Thread::Queue#pop@<cfunc>", "waiting"},
           {"ruby", "Array#each@<cfunc>;Job#sleep@a.rb", "unknown"},
           {"python", "main@a.py;Condition.wait@/usr/lib/python3.11/threading.py", "waiting"},
           {"python", "run@threading.py;wait@a.py", "unknown"},
           {"python", "main;lock.acquire", "blocked"},
           {"go", "main.main;time.Sleep;runtime.gopark", "sleeping"},
           {"go", "main.main;runtime.netpollblock;runtime.gopark", "network"},
           {"go", "runtime.main;main.Sleep", "unknown"},
           {"jvm", "App.main;java.lang.Object.wait", "waiting"},
           {"jvm", "java.lang.Thread.run;App.sleep", "unknown"},
           {"native", "main;__GI___clock_nanosleep", "sleeping"},
           {"native", "main;___pthread_mutex_lock;futex_wait", "blocked"},
           {"native", "main;app::poll(int)", "unknown"},
       }) {
    const auto entry = fmt::format(
        R"({{RE: "", "value": 1, "labels": [{{"key": "state", "values": ["{}"]}}]}})", state);
    EXPECT_THAT(AnalyzeProfile({.samples = {{stack, {1}}}, .types = {{"wall", "ns"}}},
                               Expecting(entry, fmt::format(R"("infer_state": "{}",)", runtime), "",
                                         "wall-time")),
                Passes())
        << stack;
  }
}

// This pattern needs more DFA states than any budget holds.
TEST(Judge, FindsMatchesThatExhaustTheRegexSet) {
  std::mt19937 random(1);
  TestProfile profile;
  int64_t matching = 0;
  for (int i = 0; i < 40; ++i) {
    std::string name(20'000, 'a');
    for (char& c : name) c = random() % 2 == 0 ? 'a' : 'b';
    matching += name[name.size() - 31] == 'a' ? 1 : 0;
    profile.samples.push_back({name, {1}});
  }
  EXPECT_TRUE(AnalyzeProfile(profile, Expecting(fmt::format(
                                          R"({{RE: "a[ab]{{30}}$", "value": {}}})", matching)))
                  .passed);
}

}  // namespace
}  // namespace stackproof
