#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kTrace = R"json([
  {"name":"ProfileChunk","ph":"P","id":"0x1","pid":1,"tid":9,"ts":30,"args":{"data":{"endTime":140,
    "cpuProfile":{"nodes":[{"id":3,"parent":2,"callFrame":{"functionName":"b"}}],"samples":[3]},
    "timeDeltas":[20],"lines":[7]}}},
  {"name":"Profile","ph":"P","id":"0x1","pid":1,"tid":2,"ts":0,"args":{"data":{"startTime":100}}},
  {"name":"thread_name","ph":"M","pid":1,"tid":2,"args":{"name":"main"}},
  {"name":"ProfileChunk","ph":"P","id":"0x1","pid":1,"tid":9,"ts":20,"args":{"data":{
    "cpuProfile":{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"}},
                           {"id":2,"parent":1,"callFrame":{"functionName":"a"}}],"samples":[2]},
    "timeDeltas":[5]}}}])json";

TEST(ChromeTrace, JoinsChunksInTheOrderOfTimeOnTheProfiledThread) {
  const Profile profile = ReadBytes(kTrace);
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("a 1 20000 {process_id=1, thread id=2, thread name=main} @105000",
                          "a;b 1 15000 {process_id=1, thread id=2, thread name=main} @125000"));
  EXPECT_EQ(profile.FoldedWithLines(profile.segments[0].stacks[1]), "a;b (line 7)");
  EXPECT_EQ(SampleLines(ReadBytes(R"({"traceEvents":)" + kTrace + "}")), SampleLines(profile));
}

TEST(ChromeTrace, DropsNoChunkSilently) {
  EXPECT_THAT(ReadError(Replaced(kTrace, "0x1", "0x2")), HasSubstr("$[0]: no Profile event"));
  EXPECT_THAT(ReadError(Replaced(kTrace, "[20]", "[]")), HasSubstr("0 times for 1 samples"));
  EXPECT_THAT(ReadError(R"([{"name":"f","ph":"B"}])"), HasSubstr("has no CPU profile"));
}

TEST(ChromeTrace, KeepsTheSamplesAroundALostChunkAndWarns) {
  for (const std::string& trace : {Replaced(kTrace, R"("parent":2)", R"("parent":8)"),
                                   Replaced(kTrace, R"("samples":[3])", R"("samples":[8])")}) {
    const Profile profile = ReadBytes(trace);
    EXPECT_EQ(profile.segments[0].size(), 2U);
    ASSERT_EQ(profile.losses.size(), 1U);
    EXPECT_EQ(profile.losses[0].kind.name, "cut_short");
  }
}

}  // namespace
}  // namespace stackproof
