#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kCpu = R"json({"nodes":[
  {"id":1,"callFrame":{"functionName":"(root)"},"children":[7]},
  {"id":7,"callFrame":{"functionName":"","url":"a.js"},"hitCount":1},
  {"id":3,"callFrame":{"functionName":"work"},"hitCount":3,"parent":7}],
  "startTime":100,"endTime":120,"samples":[3,7,3],"timeDeltas":[2,10,-4]})json";

TEST(V8, GivesEachSampleTheTimeUntilTheNext) {
  const Profile profile = ReadBytes(kCpu);
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "wall/nanoseconds"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("(anonymous);work 1 6000 @102000", "(anonymous) 1 8000 @112000",
                          "(anonymous);work 1 4000 @108000"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 20'000);
}

TEST(V8, SharesAFunctionsTimeAmongItsLinesByTheirSamples) {
  const Profile profile = ReadBytes(R"json({"nodes":[
    {"id":1,"callFrame":{"functionName":"f"},
     "positionTicks":[{"line":4,"ticks":1},{"line":5,"ticks":3}]}],
    "startTime":0,"endTime":400,"samples":[1,1,1,1],"timeDeltas":[0,370,10,10]})json");
  EXPECT_THAT(SampleLines(profile), ElementsAre("f 1 100000 @0", "f 1 100000 @370000",
                                                "f 1 100000 @380000", "f 1 100000 @390000"));
}

TEST(V8, GivesSamplesOutsideTheHitCountTheLinesOfTheOthers) {
  const auto lines = [](std::string_view hits) {
    const Profile profile = ReadBytes(Replaced(R"json({"nodes":[
      {"id":1,"callFrame":{"functionName":"f","lineNumber":2},"hitCount":HITS,
       "positionTicks":[{"line":4,"ticks":1},{"line":5,"ticks":1}]}],
      "startTime":0,"endTime":4,"samples":[1,1,1,1],"timeDeltas":[0,1,1,1]})json",
                                               "HITS", hits));
    std::vector<uint32_t> leaves;
    for (const StackId stack : profile.segments[0].stacks)
      leaves.push_back(profile.At(profile.stacks[stack].back()).line);
    return leaves;
  };
  EXPECT_THAT(lines("2"), ElementsAre(4, 4, 5, 5));
  // Here V8 counted two samples for which it knew no line.
  EXPECT_THAT(lines("4"), ElementsAre(4, 5, 3, 3));
}

TEST(V8, LabelsTheShortestSamplesOutsideTheHitCount) {
  const Profile profile = ReadBytes(R"json({"nodes":[
    {"id":1,"callFrame":{"functionName":"f"},"hitCount":2,"positionTicks":[{"line":4,"ticks":2}]}],
    "startTime":0,"endTime":203,"samples":[1,1,1,1],"timeDeltas":[0,100,1,2]})json");
  std::vector<size_t> label_counts;
  for (const LabelSetId labels : profile.segments[0].label_sets)
    label_counts.push_back(profile.label_sets[labels].size());
  EXPECT_THAT(label_counts, ElementsAre(0, 1, 1, 0));
}

TEST(V8, UsesHitCountsOnlyWithoutSamples) {
  EXPECT_THAT(SampleLines(ReadBytes(Replaced(kCpu, "samples", "other"))),
              ElementsAre("(anonymous) 1 5000", "(anonymous);work 3 15000"));
}

TEST(V8, ReadsTheOldNestedLayout) {
  EXPECT_THAT(SampleLines(ReadBytes(
                  R"({"head":{"functionName":"a","id":1,"children":[{"functionName":"b","id":2}]},
    "startTime":1,"endTime":1,"samples":[2,1],"timestamps":[1000010,1000030,1000035]})")),
              ElementsAre("a;b 1 20000 @1000010000", "a 1 5000 @1000030000"));
}

TEST(V8, CountsHeapAllocationsOnce) {
  const Profile profile =
      ReadBytes(R"({"head":{"callFrame":{"functionName":"a"},"selfSize":8,"id":1,"children":[
    {"callFrame":{"functionName":"b"},"selfSize":64,"id":2}]},"samples":[{"size":64,"nodeId":2}]})");
  EXPECT_THAT(TypeNames(profile), ElementsAre("inuse_space/bytes"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("a 8", "a;b 64"));
}

TEST(V8, RefusesWhatIsNoTree) {
  EXPECT_THAT(ReadError(Replaced(kCpu, R"("parent":7)", R"("parent":3)")),
              HasSubstr("cpuprofile: $.nodes[2]: the node is in a cycle"));
  EXPECT_THAT(ReadError(Replaced(kCpu, "[7]", "[7,3]")), HasSubstr("two parents"));
  EXPECT_THAT(ReadError(Replaced(kCpu, "[3,7,3]", "[3,8,3]")), HasSubstr("$.samples[1]: no node"));
  EXPECT_THAT(ReadError(Replaced(kCpu, ",-4", "")), HasSubstr("2 times for 3 samples"));
}

}  // namespace
}  // namespace stackproof
