#include <fmt/format.h>

#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

constexpr int64_t kStart = 1'000 * kNanosPerSecond;

TestVerdict WithLabel(const std::string& key, const std::string& value, std::string_view entry) {
  return AnalyzeProfile({.samples = {{"a", {1}, {{key, value}}}}}, Expecting(entry));
}

std::string Ceiling(std::string_view condition) {
  return fmt::format(R"({{RE: "", "max_percent": 3, "labels": [{{"key": "thread name", {}}}]}})",
                     condition);
}

TEST(Vacuity, DoubtsACeilingOnALabelThatIsGone) {
  EXPECT_THAT(WithLabel("k", "v", Ceiling(R"("values": ["main"])")),
              DoubtsThat("no sample has the label"));
  EXPECT_THAT(WithLabel("k", "v", R"({RE: "", "distinct": {"label": "thread id", "max": 4}})"),
              DoubtsThat("no matching sample has the label"));
  EXPECT_THAT(
      WithLabel("k", "v",
                R"({RE: "", "present": false, "labels": [{"key": "span id", "present": true}]})"),
      PassesStrictly());
}

TEST(Vacuity, TellsASlipFromASibling) {
  for (const char* slip : {"Main Thread", "mainthread", "MainThraed", "MainTread", "MainThread "}) {
    EXPECT_THAT(
        WithLabel("thread name", "MainThread", Ceiling(fmt::format(R"("values": ["{}"])", slip))),
        DoubtsThat("did you mean \"MainThread\""))
        << slip;
  }
  EXPECT_THAT(WithLabel("thread name", "MainThread", Ceiling(R"("values_regex": "^main")")),
              DoubtsThat("did you mean"));
  for (const auto& [real, sibling] :
       {std::pair("worker-1", "worker-2"), {"pool a", "pool b"}, {"main", "idle"}}) {
    EXPECT_THAT(
        WithLabel("thread name", real, Ceiling(fmt::format(R"("values": ["{}"])", sibling))),
        PassesStrictly())
        << sibling;
  }
}

TEST(Vacuity, TakesAnIdOfZerosForNone) {
  const auto all_have = [](std::string_view condition) {
    return WithLabel(
        "span_id", "0000000000000000",
        fmt::format(R"({{RE: "", "min_percent": 100, "labels": [{{"key": "span id", {}}}]}})",
                    condition));
  };
  EXPECT_THAT(all_have(R"("present": true)"), Not(Passes()));
  EXPECT_THAT(all_have(R"("values_regex": "^[0-9a-f]+$")"), Not(Passes()));
  EXPECT_THAT(all_have(R"("present": false)"), Passes());
  EXPECT_THAT(all_have(R"("values_regex": "^0+$")"), Passes());
  EXPECT_THAT(all_have(R"("values": ["0"])"), Passes());
}

TEST(Vacuity, DoubtsAWindowThatTheSamplesDoNotCover) {
  TestProfile profile = {.seconds = 10};
  for (int i = 200; i < 600; ++i)
    profile.samples.push_back({"a", {1}, {}, kStart + i * kNanosPerSecond / 100});
  const auto absent_in = [&](std::string_view window) {
    return AnalyzeProfile(
        profile,
        Expecting(fmt::format(R"({{RE: "x", "present": false, "window": {{{}}}}})", window)));
  };
  EXPECT_THAT(absent_in(R"("from_sec": 2, "to_sec": 6)"), PassesStrictly());
  EXPECT_THAT(absent_in(R"("from_sec": 5)"), DoubtsThat("for 4.01 s of it"));
  EXPECT_THAT(AnalyzeProfile(profile,
                             Expecting(R"({RE: "a", "min_value": 50, "window": {"from_sec": 5}})")),
              PassesStrictly());
  EXPECT_THAT(absent_in(R"("to_sec": 3)"), DoubtsThat("for 2.00 s of it"));
}

TEST(Vacuity, DoubtsAnAbsenceAmongStacksWithoutNames) {
  EXPECT_THAT(
      AnalyzeProfile({.samples = {{"", {1}}}}, Expecting(R"({RE: "leak", "present": false})")),
      DoubtsThat("have no symbol"));
}

TEST(Spans, CountInAWindowByThePartThatLiesThere) {
  const auto judge = [](std::string_view entry, std::string_view block = "") {
    return AnalyzeFile(
        R"({"shared": {"frames": [{"name": "a"}]}, "profiles": [{"type": "evented", "unit": "seconds", "startValue": 0, "endValue": 5,
        "events": [{"type": "O", "frame": 0, "at": 0}, {"type": "C", "frame": 0, "at": 5}]}]})",
        Expecting(entry, block, "", "wall-time"));
  };
  EXPECT_THAT(judge(R"({RE: "a", "value": 3e9, "window": {"from_sec": 1, "to_sec": 4}})"),
              PassesStrictly());
  EXPECT_THAT(judge(R"({RE: "a", "present": false, "window": {"from_sec": 4}})"), Not(Passes()));
  EXPECT_THAT(judge(R"({RE: "a", "present": true})", R"("min_samples": 1,)"),
              FailsWith("not sampling events"));
}

TEST(Units, ConvertATruthOrRefuseIt) {
  const auto judge = [](const std::string& unit, int64_t value) {
    const TempFolder folder;
    folder.Write("truth.json", R"({"cpu_ns": 5000})");
    folder.Write("profile",
                 MakePprof({.samples = {{"a", {value}}}, .types = {{"cpu-time", unit}}}));
    return AnalyzeFolder(folder, Expecting(R"({RE: "", "value": {"truth": "cpu_ns"}})"));
  };
  EXPECT_THAT(judge("microseconds", 5), PassesStrictly());
  EXPECT_THAT(judge("us{cpu}", 5), PassesStrictly());
  EXPECT_THAT(judge("microseconds", 5000), Not(Passes()));
  EXPECT_THAT(judge("ticks", 5000), FailsWith("cannot be converted"));
}

TEST(Units, OneFractionLeavesTheOtherLinesAlone) {
  const TempFolder folder;
  folder.Write("profile.1", "main;a 2\nmain;b 1.5\n");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(R"({RE: "a$", "value": 2}, {RE: "b$", "value": 1.5})",
                                              "", "", "samples")),
              PassesStrictly());
  folder.Write("profile.2", "main;a 3\n");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(R"({RE: "a$", "value": 5})",
                                              R"("merge_files": true,)", "", "samples")),
              PassesStrictly());
}

TEST(Units, ARateNeedsADuration) {
  EXPECT_THAT(AnalyzeProfile({.samples = {{"a", {5}}}}, Expecting(R"({RE: "a", "value": 5})", "",
                                                                  R"("scale_by_duration": true,)")),
              DoubtsThat("no duration"));
}

TEST(Losses, FailByTheirGrade) {
  EXPECT_THAT(
      AnalyzeProfile({.samples = {{"a", {5}}, {"b", {-1}}}}, Expecting(R"({RE: "a", "value": 5})")),
      WarnsOf("[negative_time]"));
  const TempFolder folder;
  folder.Write("truth.json", R"({"n": 2})");
  folder.Write(
      "profile",
      R"({"mode": "custom", "missed_samples": 1, "frames": {"1": {"name": "a"}}, "raw": [1, 1, 2]})");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(R"({RE: "a", "value": 2})", "", "", "samples")),
              DoubtsThat("[lost_samples]"));
  EXPECT_THAT(
      AnalyzeFolder(folder, Expecting(R"({RE: "a", "value": {"truth": "n"}})", "", "", "samples")),
      AllOf(PassesStrictly(), Says("note: samples were missed")));
  folder.Write("profile",
               R"({"version": "2", "chunk_id": "c", "profile": {"frames": [], "stacks": [],
      "samples": [{"timestamp": 1, "thread_id": "1", "stack_id": 3}]}})");
  EXPECT_THAT(AnalyzeFolder(folder, Expecting(R"({RE: "", "value": 1})", "", "", "samples")),
              FailsWith("[dangling_index]"));
}

}  // namespace
}  // namespace stackproof
