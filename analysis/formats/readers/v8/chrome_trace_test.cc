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

TEST(ChromeTrace, FindsANodeOfAnEarlierChunkByAnyId) {
  for (const std::string id : {"0", "4", "-1", "9000000000"}) {
    std::string trace = Replaced(kTrace, R"("id":2)", R"("id":)" + id);
    trace = Replaced(trace, R"("parent":2)", std::string(R"("parent":)").append(id));
    trace = Replaced(trace, "[2]", std::string("[").append(id).append("]"));
    EXPECT_EQ(SampleLines(ReadBytes(trace)), SampleLines(ReadBytes(kTrace))) << id;
    EXPECT_THAT(ReadError(Replaced(trace, R"("id":3)", R"("id":)" + id)),
                HasSubstr("another node has this id"));
  }
}

TEST(ChromeTrace, DropsNoChunkSilently) {
  EXPECT_THAT(LossNames(ReadBytes(Replaced(kTrace, "0x1", "0x2"))), ElementsAre("cut_short"));
  EXPECT_THAT(ReadError(Replaced(kTrace, R"("Profile")", R"("Other")")),
              HasSubstr("no Profile event"));
  EXPECT_THAT(ReadError(Replaced(kTrace, "[20]", "[]")), HasSubstr("0 times for 1 sample"));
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

const std::string kEvents = kTrace.substr(1, kTrace.size() - 2);

TEST(ChromeTrace, ReadsAListThatIsLeftOpen) {
  for (const std::string& trace : {"[" + kEvents, "[" + kEvents + ",\n", "[" + kEvents + ",\n]\n",
                                   "[{},\n" + kEvents + ",{}]"}) {
    EXPECT_EQ(SampleLines(ReadBytes(trace)), SampleLines(ReadBytes(kTrace))) << trace;
  }
  for (size_t cut = 2; cut < 12; ++cut)
    EXPECT_THAT(ReadError(kTrace.substr(0, kTrace.size() - cut)), HasSubstr("chrome-trace: "));
}

TEST(ChromeTrace, TellsAChunkOfAnEarlierRecordingFromALostProfile) {
  const std::string stray = R"({"name":"ProfileChunk","ph":"P","id":"0x0","pid":1,"ts":-5,
      "args":{"data":{"cpuProfile":{"samples":[8,8]},"timeDeltas":[1,1]}}},)";
  const auto with = [](const std::string& chunks) {
    return ReadBytes("[" + chunks + kEvents + "]");
  };
  EXPECT_EQ(SampleLines(with(stray)), SampleLines(with("")));
  EXPECT_THAT(LossNames(with(stray)), ElementsAre("not_samples"));
  EXPECT_THAT(LossNames(with(stray + stray)), ElementsAre("cut_short"));
  EXPECT_THAT(LossNames(with(Replaced(stray, "-5", "25"))), ElementsAre("cut_short"));
  EXPECT_THAT(LossNames(with(Replaced(stray, R"("samples")", R"("nodes":[{"id":8}],"samples")"))),
              ElementsAre("cut_short"));
}

TEST(ChromeTrace, ReadsTwoProfilesThatHadOneIdInTurn) {
  std::string later = Replaced(kEvents, R"("ts":0,)", R"("ts":200,)");
  later = Replaced(Replaced(later, R"("ts":20,)", R"("ts":220,)"), R"("ts":30,)", R"("ts":230,)");
  const Profile profile = ReadBytes("[" + kEvents + "," + Replaced(later, ":100", ":300") + "]");
  EXPECT_THAT(SampleLines(profile), ElementsAre(HasSubstr("@105000"), HasSubstr("@125000"),
                                                HasSubstr("@305000"), HasSubstr("@325000")));
  EXPECT_THAT(LossLines(profile), ElementsAre());
}

const std::string kHermes = R"json({
  "traceEvents":[{"name":"thread_name","ph":"M","pid":1,"tid":"2","args":{"name":"js"}}],
  "stackFrames":{"1":{"name":"[root]"},"10":{"name":"work(app.js:3:14)","parent":2},
                 "2":{"name":"main","parent":"1"}},
  "samples":[{"name":"","ts":"10","pid":1,"tid":"2","weight":"1","sf":10},
             {"name":"","ts":"14","pid":1,"tid":"2","weight":"3","sf":2}]})json";

TEST(ChromeTrace, ReadsSamplesThatNameStackFrames) {
  const Profile profile = ReadBytes(kHermes);
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("main;work 1 4000 {process_id=1, thread id=2, thread name=js} @10000",
                          "main 3 0 {process_id=1, thread id=2, thread name=js} @14000"));
  EXPECT_EQ(profile.FoldedWithLines(profile.segments[0].stacks[0]), "main;work (app.js:3)");
  EXPECT_THAT(ReadError(Replaced(kHermes, R"("sf":2)", R"("sf":7)")),
              HasSubstr("$.samples[1].sf: no frame has the id"));
  EXPECT_THAT(ReadError(Replaced(kHermes, R"("parent":"1")", R"("parent":10)")),
              HasSubstr("cycle"));
}

TEST(ChromeTrace, GivesTheSamplesOfACounterNoTime) {
  const Profile profile = ReadBytes(R"({"stackFrames":{"a":{"name":"f"}},
      "traceEvents":[{"name":"cycles","ph":"P","ts":1.5,"sf":"a","weight":900}]})");
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "cycles/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("f 1 900 @1500"));
}

}  // namespace
}  // namespace stackproof
