#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kHeap = R"json({"dhatFileVersion":2,"mode":"rust-heap","pid":7,
  "pps":[{"tb":60,"tbk":6,"eb":10,"ebk":1,"gb":20,"gbk":2,"fs":[3,2,1]}],
  "ftbl":["[root]","0x10: main (a.c:5)","0x20: f(int) (src/b.rs:2:55)","0x30: ??? (in /lib/c.so)"]})json";

TEST(Dhat, KeepsAllocatedLiveAndPeakApart) {
  const Profile profile = ReadBytes(kHeap);
  EXPECT_THAT(TypeNames(profile),
              ElementsAre("alloc_space/bytes", "alloc_objects/count", "inuse_space/bytes",
                          "inuse_objects/count", "peak_space/bytes", "peak_objects/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;f(int);0x30 60 6 10 1 20 2 {process_id=7}"));
  EXPECT_EQ(profile.FoldedWithLines(profile.segments[0].stacks[0]),
            "main (a.c:5);f(int) (src/b.rs:2);0x30 [c.so]");
}

TEST(Dhat, DoesNotTakeCopiesForAllocations) {
  EXPECT_THAT(TypeNames(ReadBytes(Replaced(kHeap, "rust-heap", "copy"))),
              ElementsAre("copied_space/bytes", "copies/count"));
}

TEST(Dhat, RefusesDamage) {
  EXPECT_THAT(ReadError(Replaced(kHeap, "[3,", "[4,")), HasSubstr("dhat: $.pps[0].fs[0]: frame 4"));
  EXPECT_THAT(ReadError(Replaced(kHeap, ":2,", ":3,")), HasSubstr("only version 2"));
}

}  // namespace
}  // namespace stackproof
