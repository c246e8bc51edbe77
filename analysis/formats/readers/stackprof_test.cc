#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

const std::string kWall = R"({"version":1.2,"mode":"wall","interval":1000,"samples":3,
  "missed_samples":2,"frames":{"70326871253740":{"name":"main","samples":1,"edges":{"2":2}},
  "2":{"name":"Kernel#sleep","file":"<cfunc>","samples":2}},
  "raw":[2,70326871253740,2,2, 1,70326871253740,1],"raw_timestamp_deltas":[900,1100,5]})";

TEST(Stackprof, WeighsWallSamplesByTheirOwnGaps) {
  const Profile profile = ReadBytes(kWall);
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "wall/nanoseconds"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("main;Kernel#sleep 1 900000 @900000",
                          "main;Kernel#sleep 1 1100000 @2000000", "main 1 5000 @2005000"));
  EXPECT_EQ(profile.FileOf(profile.stacks[profile.segments[0].stacks[0]].back()), "<cfunc>");
  EXPECT_THAT(LossLines(profile), ElementsAre("2 samples were missed by the profiler"));
}

TEST(Stackprof, DatesSamplesByTheirTimestampsSinceGapsDrift) {
  const std::string stamped =
      Replaced(kWall, R"("raw":)", R"("raw_sample_timestamps":[70000,73000,73010],"raw":)");
  EXPECT_THAT(SampleLines(ReadBytes(stamped)),
              ElementsAre("main;Kernel#sleep 1 900000 @70000000",
                          "main;Kernel#sleep 1 1100000 @73000000", "main 1 5000 @73010000"));
  EXPECT_EQ(ReadBytes(stamped).segments[0].span.start_ns, 69'100'000);
}

TEST(Stackprof, WeighsOtherModesByTheInterval) {
  EXPECT_THAT(SampleLines(ReadBytes(Replaced(kWall, "wall", "cpu"))),
              Each(HasSubstr(" 1 1000000 @")));
  const Profile objects = ReadBytes(Replaced(kWall, "wall", "object"));
  EXPECT_THAT(TypeNames(objects), ElementsAre("samples/count", "alloc_objects/count"));
  EXPECT_THAT(SampleLines(objects), Each(HasSubstr(" 1 1000 @")));
}

TEST(Stackprof, CountsWhatIsMissingButNotWhatIsSkippedByDesign) {
  const std::string objects = Replaced(kWall, "wall", "object");
  EXPECT_THAT(LossLines(ReadBytes(objects)), ElementsAre());
  EXPECT_THAT(LossLines(ReadBytes(Replaced(objects, "\"samples\":3", "\"samples\":5"))),
              ElementsAre("2 samples were counted, but have no stack"));
}

TEST(Stackprof, RebuildsStacksFromEdgesWithoutRaw) {
  EXPECT_THAT(SampleLines(ReadBytes(Replaced(kWall, "\"raw\"", "\"other\""))),
              UnorderedElementsAre("main;Kernel#sleep 2 2000000", "main 1 1000000"));
}

TEST(Stackprof, RefusesDamagedRuns) {
  EXPECT_THAT(ReadError(Replaced(kWall, " 1,7", " 99999999999,7")),
              HasSubstr("stackprof: $.raw[4]"));
  EXPECT_THAT(ReadError(Replaced(kWall, ",2,2,", ",3,2,")), HasSubstr("no frame has the id 3"));
  EXPECT_THAT(ReadError(Replaced(kWall, ",2,2,", ",2,9,")),
              HasSubstr("the stacks have 10 samples"));
}

}  // namespace
}  // namespace stackproof
