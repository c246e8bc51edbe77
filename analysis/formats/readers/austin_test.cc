#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kCpu =
    "# austin: 3.7.0\n# interval: 50\n# mode: cpu\n\nP1;T0:2;a.py:f:5 51\n\n# duration: 70\n";

TEST(Austin, TakesTheClockFromItsHeader) {
  const Profile profile = ReadBytes(kCpu);
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "cpu/microseconds"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("P1;T0:2;a.py:f:5 1 51 {process_id=1, thread id=2}"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 70'000);
  EXPECT_THAT(LossLines(profile), ElementsAre());
}

TEST(Austin, GivesAnIdleSampleNoCpuTime) {
  const Profile profile = ReadBytes("# austin: 3.7.0\n# mode: full\nf 5,0,64\ng 7,1,-8\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "wall/microseconds",
                                              "cpu/microseconds", "rss_change/bytes"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("f 1 5 5 64", "g 1 7 0 -8"));
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("may be cut short")));
}

TEST(Austin, RefusesDamage) {
  EXPECT_THAT(ReadError(Replaced(kCpu, " 51", " 51,0,0")),
              HasSubstr("austin: line 5: expected one"));
  EXPECT_THAT(ReadError(kCpu + kCpu), HasSubstr("line 10: a second profile"));
}

TEST(Austin, ReadsTheFullModeOfMojo2AustinAsWallTimeAlone) {
  const std::string file = Replaced(kCpu, "mode: cpu", "mode: full");
  const Profile profile = ReadBytes(file);
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "wall/microseconds"));
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("mojo2austin")));
  EXPECT_THAT(ReadError(file + "f 5,0,64\n"), HasSubstr("expected one number"));
}

}  // namespace
}  // namespace stackproof
