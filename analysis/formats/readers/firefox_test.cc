#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kShared = R"({
  "meta":{"preprocessedProfileVersion":70,"interval":2,"startTime":1000,
          "sampleUnits":{"threadCPUDelta":"µs"}},
  "shared":{"stringArray":["main","work","a.js"],"sources":{"filename":[2]},
    "funcTable":{"length":2,"name":[0,1],"source":[null,0]},
    "frameTable":{"length":2,"func":[1,0]},
    "stackTable":{"length":2,"frame":[1,0],"prefixOffset":[0,1]}},
  "threads":[{"name":"t","pid":"4","tid":5,"samples":{"length":2,"stack":[1,0],
    "timeDeltas":[1,2],"weight":[3,1],"weightType":"samples","threadCPUDelta":[null,7]}}]})";

const std::string kPerThread = R"({"meta":{"interval":1,"startTime":0},"threads":[{
  "stringArray":["main","work"],"funcTable":{"name":[0,1]},"frameTable":{"func":[0,1]},
  "stackTable":{"frame":[0,1],"prefix":[null,0]},"samples":{"stack":[1,null],"time":[0,1]},
  "nativeAllocations":{"stack":[1,1],"time":[0,1],"weight":[64,-64]}}]})";

const std::string kGeckoThread = R"json({
  "stringTable":["(root)","f(int) (in libx.so) + 12","g (http://h:80/a.js:3:4)[1]"],
  "frameTable":{"schema":{"location":0,"line":1},"data":[[0],[1],[2,3]]},
  "stackTable":{"schema":{"frame":0,"prefix":1},"data":[[0],[1,0],[2,1]]},
  "samples":{"schema":{"time":0,"stack":1},"data":[[0.5,2]]}})json";

TEST(Firefox, ReadsSharedTables) {
  const Profile profile = ReadBytes(kShared);
  EXPECT_THAT(TypeNames(profile),
              ElementsAre("samples/count", "wall/nanoseconds", "cpu/nanoseconds"));
  EXPECT_THAT(
      SampleLines(profile),
      ElementsAre("main;work 3 6000000 0 {process_id=4, thread id=5, thread name=t} @1001000000",
                  "main 1 2000000 7000 {process_id=4, thread id=5, thread name=t} @1003000000"));
  EXPECT_EQ(profile.FileOf(profile.stacks[profile.segments[0].stacks[0]].back()), "a.js");
  EXPECT_EQ(profile.segments[0].span.duration_ns, 4'000'000);
}

TEST(Firefox, ReadsWeightsInTheirOwnUnit) {
  const Profile traced = ReadBytes(Replaced(kShared, R"(:"samples")", R"(:"tracing-ms")"));
  EXPECT_THAT(TypeNames(traced), ElementsAre("wall/nanoseconds"));
  EXPECT_THAT(traced.segments[0].values, ElementsAre(3'000'000, 1'000'000));
  const Profile bytes = ReadBytes(Replaced(kShared, R"(:"samples")", R"(:"bytes")"));
  EXPECT_THAT(TypeNames(bytes), ElementsAre("alloc_space/bytes"));
  EXPECT_THAT(bytes.segments[0].values, ElementsAre(3, 1));
}

TEST(Firefox, ReadsTablesOfEachThreadAndAllocations) {
  const Profile profile = ReadBytes(kPerThread);
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("main;work 1 1000000 @0", " 1 1000000 @1000000", "main;work 64 @0"));
  EXPECT_THAT(LossLines(profile), ElementsAre("deallocations are left out (1 in all)"));
  EXPECT_EQ(profile.clock, Clock::kRelative);
}

TEST(Firefox, ReadsGeckoByItsSchemaWithChildProcesses) {
  const std::string child = R"({"meta":{"startTime":3},"threads":[)" + kGeckoThread + "]}";
  const std::string file = R"({"meta":{"interval":1,"startTime":1},"threads":[)" + kGeckoThread +
                           R"(],"processes":[)" + child + "]}";
  const auto expected =
      ElementsAre("(root);f(int);g 1 1000000 @1500000", "(root);f(int);g 1 1000000 @3500000");
  EXPECT_THAT(SampleLines(ReadBytes(file)), expected);
  EXPECT_THAT(SampleLines(ReadBytes(R"({"version":2,"profile":)" + file + "}")), expected);
}

TEST(Firefox, RefusesDamagedTables) {
  EXPECT_THAT(ReadError(Replaced(kPerThread, "[null,0]", "[1,0]")), HasSubstr("cycle"));
  EXPECT_THAT(ReadError(Replaced(kShared, R"(Offset":[0,1])", R"(Offset":[0,2])")),
              HasSubstr("firefox: $.shared.stackTable.prefixOffset[1]"));
  EXPECT_THAT(ReadError(Replaced(kShared, R"("stack":[1,0])", R"("stack":[1])")),
              HasSubstr("it has 1 row, but its table has 2"));
  EXPECT_THAT(ReadError(R"({"meta":{"interval":1},"threads":[]})"), HasSubstr("no threads"));
}

TEST(Firefox, TakesVerniersTimeFromItsTimestamps) {
  std::string file =
      Replaced(kPerThread, R"("interval":1)", R"("interval":1,"product":"Ruby/Vernier")");
  file = Replaced(file, R"("time":[0,1]})", R"("time":[0,2],"weight":[4,6]})");
  const Profile profile = ReadBytes(Replaced(file, "nativeAllocations", "other"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;work 4 2000000 @0", " 6 3000000 @2000000"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 5'000'000);
}

// Every cell holds something, and only the flags say which of them count.
const std::string kWithFlags = R"({
  "meta":{"preprocessedProfileVersion":75,"interval":1,"startTime":1},"libs":[{"name":"libx.so"}],
  "shared":{"stringArray":["label","outer","inner","a.rs"],"sources":{"filename":[3]},
    "funcTable":{"length":3,"name":[0,1,2],"source":[0,0,0],"lineNumber":[7,7,7],"flags":[0,24,8]},
    "frameTable":{"length":3,"func":[0,1,2],"line":[9,9,9],"address":[32,32,32],"lib":[0,0,0],
                  "flags":[0,2,19]},
    "stackTable":{"length":3,"frame":[0,1,2],"prefixOffset":[0,1,1]}},
  "threads":[{"samples":{"length":1,"stack":[2],"time":[1]}}]})";

std::vector<std::string> FrameFactsOf(const Profile& profile) {
  std::vector<std::string> lines;
  for (const FrameId id : profile.stacks[profile.segments[0].stacks[0]]) {
    const Frame& frame = profile.At(id);
    lines.push_back(fmt::format("{} {}:{} {}{}{}", profile.NameOf(id), profile.FileOf(id),
                                frame.line, frame.module == ModuleId{} ? "" : "lib+", frame.address,
                                frame.is_inlined != 0 ? " inlined" : ""));
  }
  return lines;
}

TEST(Firefox, TakesOnlyTheCellsWhoseFlagIsOn) {
  const auto facts =
      ElementsAre("label :0 0", "outer a.rs:7 lib+32", "inner a.rs:9 lib+32 inlined");
  EXPECT_THAT(FrameFactsOf(ReadBytes(kWithFlags)), facts);
  EXPECT_TRUE(ReadBytes(kWithFlags).marks_inlining);
  // From 71 to 74, only frames have flags.
  EXPECT_THAT(FrameFactsOf(ReadBytes(Replaced(Replaced(kWithFlags, ":75", ":71"),
                                              R"([0,0,0],"lineNumber":[7,7,7],"flags":[0,24,8])",
                                              R"([null,0,0],"lineNumber":[null,7,null])"))),
              facts);
  EXPECT_THAT(ReadError(Replaced(kWithFlags, "[0,2,19]", "[0,2]")), HasSubstr("frameTable.flags"));
}

TEST(Firefox, RefusesAVersionThatItDoesNotKnow) {
  EXPECT_THAT(ReadError(Replaced(kWithFlags, ":75", ":76")),
              HasSubstr("version 76 of the processed format, and stackproof reads up to 75"));
  const std::string gecko =
      R"({"meta":{"version":36,"interval":1},"threads":[)" + kGeckoThread + "]}";
  EXPECT_EQ(ReadError(gecko), "no error");
  EXPECT_THAT(ReadError(Replaced(gecko, "36", "37")), HasSubstr("version 37 of the gecko format"));
}

}  // namespace
}  // namespace stackproof
