#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kLine = "-----------+-------------------------------------------------------\n";
const std::string kCpu =
    "File: app\nType: cpu\nDuration: 10s, Total samples = 1.12s (11.20%)\n" + kLine +
    " thread.id:  7\n     1.12s   ns::leaf(int, char) (inline)\n             main\n" + kLine +
    "      10us   0000000000001000 main a/b.go:12:3\n" + kLine + "         0   idle\n" + kLine;

TEST(PprofTraces, BringsValuesToOneUnit) {
  const Profile profile = ReadBytes(kCpu);
  EXPECT_THAT(TypeNames(profile), ElementsAre("cpu/nanoseconds"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;ns::leaf(int, char) 1120000000 {thread id=7}",
                                                "main 10000", "idle 0"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 10 * kNanosPerSecond);
  EXPECT_THAT(LossLines(profile), ElementsAre(StartsWith("values were rounded")));
}

TEST(PprofTraces, CountsMemoryInStepsOf1024) {
  const Profile profile =
      ReadBytes("Type: inuse_space\n" + kLine + "     bytes:  2kB\n   -1.50MB   f\n" + kLine);
  EXPECT_THAT(TypeNames(profile), ElementsAre("inuse_space/bytes"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("f -1572864 {bytes=2048}"));
}

TEST(PprofTraces, RefusesDamage) {
  EXPECT_THAT(ReadError(kCpu + "      10ms   f\n"), HasSubstr("pprof-traces: line 13: cut short"));
  EXPECT_THAT(ReadError(Replaced(kCpu, "10us", "10kB")),
              HasSubstr("line 9: the value is in bytes"));
  EXPECT_THAT(ReadError(Replaced(kCpu, "10us", "10xy")), HasSubstr("line 9: expected a label"));
}

TEST(PprofTraces, KeepsANameThatOnlyLooksLikeAFileAndLine) {
  EXPECT_THAT(SampleLines(ReadBytes("Type: wall\n" + kLine +
                                    "      10us   :(garbage collector):0\n" + kLine)),
              ElementsAre(":(garbage collector):0 10000"));
}

}  // namespace
}  // namespace stackproof
