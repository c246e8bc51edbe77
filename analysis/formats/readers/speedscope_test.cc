#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string File(const std::string& profile) {
  return R"({"shared":{"frames":[{"name":"a","file":"a.py"},{"name":"b"}]},"profiles":[)" +
         profile + "]}";
}

const std::string kSampled = File(R"({"type":"sampled","name":"t","unit":"seconds",
  "startValue":1,"endValue":3,"samples":[[0,1],[0]],"weights":[0.01,1.5]})");
const std::string kEvented = File(R"({"type":"evented","unit":"microseconds",
  "startValue":0,"endValue":9,"events":[
  {"type":"O","frame":0,"at":1},{"type":"O","frame":1,"at":3},
  {"type":"C","frame":1,"at":7},{"type":"C","frame":0,"at":8}]})");

TEST(Speedscope, ReadsSampledTimeInNanoseconds) {
  const Profile profile = ReadBytes(kSampled);
  EXPECT_THAT(TypeNames(profile), ElementsAre("wall/nanoseconds"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("a;b 10000000 {thread name=t}", "a 1500000000 {thread name=t}"));
  // Only rows of one weight are known to be single samples.
  EXPECT_THAT(TypeNames(ReadBytes(Replaced(kSampled, "1.5]", "0.01]"))),
              ElementsAre("samples/count", "wall/nanoseconds"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 2 * kNanosPerSecond);
}

TEST(Speedscope, NamesTheTypeAfterTheExporterOrTheTitle) {
  EXPECT_THAT(TypeNames(ReadBytes(Replaced(kSampled, "{", R"({"exporter":"py-spy@0.4",)"))),
              Contains("cpu/nanoseconds"));
  EXPECT_THAT(TypeNames(ReadBytes(Replaced(kSampled, "{", R"({"name":"cpu-time",)"))),
              Contains("cpu-time/nanoseconds"));
}

TEST(Speedscope, MovesFractionalCountsToAFinerUnit) {
  const Profile profile = ReadBytes(Replaced(kSampled, "seconds", "none"));
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/millicount"));
  EXPECT_THAT(SampleLines(profile), ElementsAre(StartsWith("a;b 10 "), StartsWith("a 1500 ")));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 0);
}

TEST(Speedscope, GivesEachGapToTheStackThatIsOpen) {
  EXPECT_THAT(SampleLines(ReadBytes(kEvented)),
              ElementsAre("a 2000 @1000", "a;b 4000 @3000", "a 1000 @7000"));
}

TEST(Speedscope, RefusesEventsThatDoNotNest) {
  EXPECT_THAT(ReadError(Replaced(kEvented, R"("C","frame":1)", R"("C","frame":0)")),
              HasSubstr("$.profiles[0].events[2]: it closes frame 0"));
  EXPECT_THAT(ReadError(Replaced(kEvented, R"("C","frame":0)", R"("O","frame":0)")),
              HasSubstr("never closed"));
  EXPECT_THAT(ReadError(Replaced(kEvented, R"("at":7)", R"("at":2)")), HasSubstr("earlier"));
}

TEST(Speedscope, SaysWhereAFileIsDamaged) {
  EXPECT_THAT(ReadError(Replaced(kSampled, "[0,1]", "[0,2]")),
              HasSubstr("speedscope: $.profiles[0].samples[0][1]: frame 2 is not"));
  EXPECT_THAT(ReadError(Replaced(kSampled, "0.01,", "")),
              HasSubstr("samples is 2, but the number of weights is 1"));
  EXPECT_THAT(ReadError(Replaced(kSampled, "0.01", "1e300")), HasSubstr("64 bits"));
  EXPECT_THAT(ReadError(Replaced(kSampled, "\"weights\"", "\"samples\"")), HasSubstr("twice"));
  EXPECT_THAT(ReadError(kSampled.substr(0, kSampled.size() - 9)), HasSubstr("speedscope: line 2"));
}

std::string From(const std::string& exporter, const std::string& file) {
  return Replaced(file, "{", R"({"exporter":")" + exporter + R"(",)");
}

std::string Track(const std::string& name, const std::string& unit) {
  return R"({"type":"sampled","startValue":0,"endValue":1,"samples":[[0]],"weights":[4],"name":")" +
         name + R"(","unit":")" + unit + R"("})";
}

TEST(Speedscope, SaysWhereItHasGuessedTheClock) {
  EXPECT_THAT(LossLines(ReadBytes(kSampled)), ElementsAre(HasSubstr("it is read as wall")));
  EXPECT_THAT(LossLines(ReadBytes(Replaced(kSampled, "{", R"({"name":"wall",)"))), ElementsAre());
}

TEST(Speedscope, KeepsAustinsMetricsApart) {
  const std::string tracks = Track("CPU time profile for 1:1", "microseconds") + "," +
                             Track("Wall time profile for 1:1", "microseconds") + "," +
                             Track("Memory allocation profile for 1:1", "bytes") + "," +
                             Track("Memory deallocation profile for 1:1", "bytes");
  EXPECT_THAT(
      TypeNames(ReadBytes(From("Austin2Speedscope", File(tracks)))),
      ElementsAre("cpu/nanoseconds", "wall/nanoseconds", "alloc_space/bytes", "freed_space/bytes"));
}

TEST(Speedscope, DoesNotTakeMemraysPeakForAllThatWasAllocated) {
  const std::string tracks = Track("Memory", "bytes") + "," + Track("Allocations", "none");
  EXPECT_THAT(TypeNames(ReadBytes(From("memray@1.21.0", File(tracks)))),
              ElementsAre("inuse_space/bytes", "inuse_objects/count"));
}

TEST(Speedscope, TakesRbspysDurationFromItsWeights) {
  const Profile profile = ReadBytes(From("rbspy@0.45.0", File(Track("pid 1", "seconds"))));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 4 * kNanosPerSecond);
  EXPECT_TRUE(profile.types.back().is_from_gaps());
}

}  // namespace
}  // namespace stackproof
