#include <fmt/format.h>

#include <map>

#include "analysis/audit/audit.h"
#include "analysis/expectation/parser.h"
#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

using Files = std::map<std::string, TestProfile>;

TestProfile Heap(int64_t bytes, int64_t at_second = 1, const std::string& process = "") {
  TestProfile heap = {.samples = {{"a", {bytes}}},
                      .types = {{"inuse-space", "bytes"}},
                      .start_ns = at_second * kNanosPerSecond};
  if (!process.empty()) heap.samples[0].labels = {{"process_id", process}};
  return heap;
}

TestProfile Cpu(int64_t a, int64_t b, int64_t from_second, int64_t seconds) {
  return {.samples = {{"a", {a}}, {"b", {b}}},
          .seconds = seconds,
          .start_ns = from_second * kNanosPerSecond};
}

std::string Totalling(int64_t total, std::string_view type, bool merges = true) {
  return Expecting(fmt::format(R"({{RE: "", "value": {}}})", total),
                   merges ? R"("merge_files": true,)" : "", R"("pprof-regex": "^[^t]",)", type);
}

TestVerdict Total(const Files& files, int64_t total, const std::vector<std::string>& truths = {}) {
  const TempFolder folder;
  for (const auto& [name, profile] : files) folder.Write(name, MakePprof(profile));
  for (const std::string& name : truths) folder.Write(name, R"({"n": 1})");
  return AnalyzeFolder(folder, Totalling(total, files.begin()->second.types.front().name));
}

TEST(Snapshots, OnlyTheLastOfEachProcessCounts) {
  EXPECT_THAT(Total({{"h.7.1", Heap(4)}, {"h.7.2", Heap(6)}}, 6),
              AllOf(PassesStrictly(), Says("replaces it: h.7.1")));
  EXPECT_THAT(Total({{"h.7.9", Heap(4)}, {"h.7.10", Heap(6)}, {"h.8.1", Heap(1)}}, 7), Passes());
  EXPECT_THAT(Total({{"a", Heap(4, 2, "7")}, {"b", Heap(6, 1, "7")}}, 4), Passes());
  EXPECT_THAT(Total({{"app.0001.heap", Heap(4)}, {"app.0002.heap", Heap(6)}}, 6), Passes());
  EXPECT_THAT(Total({{"h.7.1", Heap(5)}, {"h.7.2", Heap(5)}}, 10), Not(Passes()));
}

TEST(Snapshots, ProcessesAddUp) {
  EXPECT_THAT(Total({{"a", Heap(4, 1, "7")}, {"b", Heap(6, 2, "8")}}, 10), PassesStrictly());
  EXPECT_THAT(Total({{"a/h", Heap(4)}, {"b/h", Heap(6)}}, 10), PassesStrictly());
  EXPECT_THAT(Total({{"h-7", Heap(4)}, {"h-8", Heap(6)}}, 10, {"truth.7.json", "truth.8.json"}),
              PassesStrictly());
  EXPECT_THAT(Total({{"Heap.20260101.120000.7.0.001.heapprofile", Heap(4)},
                     {"Heap.20260101.120000.8.0.001.heapprofile", Heap(6)}},
                    10),
              PassesStrictly());
}

TEST(Snapshots, AreNotToldApartByADateOrAnAddress) {
  EXPECT_THAT(
      Total({{"h.20260101.120000", Heap(4, 1, "7")}, {"h.20260101.120001", Heap(6, 1, "8")}}, 10),
      PassesStrictly());
  EXPECT_THAT(Total({{"h.1.7", Heap(4, 1, "7")}, {"h.2.7", Heap(6, 2, "7")}}, 6), PassesStrictly());
  EXPECT_THAT(Total({{"h-10.1.2.7", Heap(4)}, {"h-10.1.2.8", Heap(6)}}, 6),
              DoubtsThat("snapshots"));
}

TEST(Snapshots, OfNoKnownProcessAreNeitherAddedNorDropped) {
  for (const int total : {6, 10}) {
    EXPECT_THAT(Total({{"h-1", Heap(4)}, {"h-2", Heap(6)}}, total), DoubtsThat("h-1 and h-2"));
    EXPECT_THAT(Total({{"h", Heap(4)}, {"h.7.1", Heap(6)}}, total), DoubtsThat("snapshots"));
  }
}

TEST(Snapshots, AreEachJudgedByABlockThatDoesNotMerge) {
  const TempFolder folder;
  folder.Write("truth.json", R"({"n": 6})");
  folder.Write("profile.7.1", MakePprof(Heap(6)));
  folder.Write("profile.7.2", MakePprof(Heap(6, 2)));
  const std::string expectation =
      Expecting(R"({RE: "", "value": {"truth": "n"}})", "", "", "inuse-space");
  EXPECT_THAT(AnalyzeFolder(folder, expectation), PassesStrictly());
  folder.Write("profile.8.1", MakePprof(Heap(6, 3)));
  EXPECT_THAT(AnalyzeFolder(folder, expectation), DoubtsThat("share one truth"));
}

TEST(Snapshots, InOneFileDoNotAddUp) {
  const auto snapshot = [](int second, int bytes) {
    return fmt::format(
        R"({{"sampleType": {{"typeStrindex": 1, "unitStrindex": 2}}, "timeUnixNano": "{}000000000",
            "samples": [{{"values": ["{}"]}}]}})",
        second, bytes);
  };
  const std::string file = fmt::format(
      R"({{"resourceProfiles": [{{"scopeProfiles": [{{"profiles": [{}, {}]}}]}}], "dictionary": {{
          "stringTable": ["", "inuse-space", "bytes"], "stackTable": [{{}}], "mappingTable": [{{}}],
          "locationTable": [{{}}], "functionTable": [{{}}], "linkTable": [{{}}], "attributeTable": [{{}}]}}}})",
      snapshot(2, 6), snapshot(1, 4));
  EXPECT_THAT(AnalyzeFile(file, Totalling(6, "inuse-space")), PassesStrictly());
  EXPECT_THAT(AnalyzeFile(file, Totalling(10, "inuse-space", false)),
              DoubtsThat("several snapshots"));
}

TEST(Snapshots, ThatAreReplacedAreNotAudited) {
  const TempFolder folder;
  folder.Write("h.7.1", MakePprof(Heap(600)));
  folder.Write("h.7.2", MakePprof(Heap(600, 2)));
  EXPECT_FALSE(RunAudit(ParseExpectation(Totalling(600, "inuse-space")), RunFolder(folder.path()))
                   .has_survivor());
}

TEST(CumulativeProfiles, CountOnce) {
  EXPECT_THAT(Total({{"c.7.1", Cpu(1, 2, 1, 3)}, {"c.7.2", Cpu(2, 4, 1, 6)}}, 6), PassesStrictly());
  EXPECT_THAT(Total({{"c.7.1", Cpu(1, 2, 1, 0)}, {"c.7.2", Cpu(2, 4, 4, 0)}}, 6),
              DoubtsThat("has no duration"));
  EXPECT_THAT(Total({{"a", Cpu(1, 2, 1, 3)}, {"b", Cpu(2, 4, 1, 6)}}, 9),
              DoubtsThat("from its start"));
}

TEST(CumulativeProfiles, AreToldFromThoseThatFollowEachOther) {
  EXPECT_THAT(Total({{"c.7.1", Cpu(1, 2, 1, 3)}, {"c.7.2", Cpu(2, 4, 4, 6)}}, 9), PassesStrictly());
  EXPECT_THAT(Total({{"c.7.1", Cpu(3, 2, 1, 0)}, {"c.7.2", Cpu(2, 4, 4, 0)}}, 11),
              PassesStrictly());
  EXPECT_THAT(Total({{"c.7.1", Cpu(1, 2, 1, 3)}, {"c.8.1", Cpu(2, 4, 1, 6)}}, 9), PassesStrictly());
}

}  // namespace
}  // namespace stackproof
