#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string Function(const std::string& name, int64_t self) {
  return fmt::format("fn={}\n1 {}\n", name, self);
}
std::string Call(const std::string& name, int64_t cost) {
  return fmt::format("cfn={}\ncalls=1 1\n1 {}\n", name, cost);
}

std::set<std::string> Estimated(const Profile& profile) {
  std::set<std::string> stacks;
  for (const StackId stack : profile.estimated_stacks) stacks.insert(profile.Folded(stack));
  return stacks;
}

TEST(Callgrind, ReadsCompressedNamesAndPositions) {
  const Profile profile = ReadBytes(R"(# callgrind format
pid: 7
positions: instr line
events: Ir Dr
fl=(1) a.c
fn=(1) (below main)
0x10 16 20 0x2
jcnd=1/2 +4 *
* *
cfi=(2) b.c
cfn=(2) work'2
calls=3 0x80 50
+2 -1 400 5
fl=(2)
fn=(2)
* 50 300 5
+1 * 100
totals: 420 7
)");
  EXPECT_THAT(TypeNames(profile), ElementsAre("Ir/count", "Dr/count"));
  EXPECT_THAT(SampleLines(profile), UnorderedElementsAre("(below main) 20 2 {process_id=7}",
                                                         "(below main);work 400 5 {process_id=7}"));
  EXPECT_THAT(Estimated(profile), IsEmpty());
}

TEST(Callgrind, ConnectsWhatPprofWrites) {
  const Profile profile = ReadBytes(
      "positions: instr line\nevents: cpu(ms)\nob=app\nfl=\nfn=main\n0x1 1 0\n"
      "cfl=\ncfn=work [1/2]\ncalls=0 * 1\n* * 30\nob=lib\nfl=\nfn=work\n+1 1 30\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("cpu/ms"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;work 30"));
}

TEST(Callgrind, KnowsTheStacksOfASharedLeaf) {
  const Profile profile = ReadBytes("events: Ir\n" + Function("a", 0) + Call("c", 10) +
                                    Function("b", 0) + Call("c", 30) + Function("c", 40));
  EXPECT_THAT(SampleLines(profile), UnorderedElementsAre("a;c 10", "b;c 30"));
  EXPECT_THAT(Estimated(profile), IsEmpty());
}

TEST(Callgrind, EstimatesStacksThroughASharedFunction) {
  const Profile profile =
      ReadBytes("events: Ir\n" + Function("a", 1) + Call("c", 10) + Function("b", 0) +
                Call("c", 30) + Function("c", 8) + Call("d", 32) + Function("d", 32));
  EXPECT_THAT(SampleLines(profile),
              UnorderedElementsAre("a 1", "a;c 2", "b;c 6", "a;c;d 8", "b;c;d 24"));
  EXPECT_THAT(Estimated(profile), ElementsAre("a;c", "a;c;d", "b;c", "b;c;d"));
}

TEST(Callgrind, EstimatesStacksThroughACycle) {
  const Profile profile =
      ReadBytes("events: Ir\n" + Function("main", 1) + Call("a", 30) + Function("a", 10) +
                Call("b", 35) + Function("b", 20) + Call("a", 15));
  EXPECT_THAT(SampleLines(profile), UnorderedElementsAre("main 1", "main;a 10", "main;a;b 20"));
  EXPECT_THAT(Estimated(profile), ElementsAre("main;a", "main;a;b"));
}

TEST(Callgrind, KeepsTheTotalOfExponentiallyManyPaths) {
  constexpr int64_t kHalf = int64_t{1} << 50;
  std::string file = "events: Ir\n";
  for (int level = 0; level < 45; ++level) {
    for (const char side : {'l', 'r'}) {
      file += Function(fmt::format("{}{}", side, level), level == 44 ? kHalf : 0);
      if (level < 44)
        file += Call(fmt::format("l{}", level + 1), kHalf / 2) +
                Call(fmt::format("r{}", level + 1), kHalf / 2);
    }
  }
  const Profile profile = ReadBytes(file);
  EXPECT_TRUE(Summarize(profile, TypeId{0}).total == 2 * Sum{kHalf});
  EXPECT_LT(profile.segments[0].size(), 100'000);
  EXPECT_EQ(profile.estimated_stacks.size(), profile.segments[0].size());
}

TEST(Callgrind, KeepsNamesFromOnePartToTheNext) {
  EXPECT_THAT(SampleLines(ReadBytes("thread: 1\nevents: Ir\nfn=(1) f\n1 2\ntotals: 2\nthread: "
                                    "2\nevents: Ir\nfn=(1)\n1 3\ntotals: 3\n")),
              ElementsAre("f 2 {thread id=1}", "f 3 {thread id=2}"));
}

TEST(Callgrind, RefusesDamage) {
  const std::string start = "events: Ir\nfn=f\n1 2\n";
  EXPECT_THAT(ReadError(start + "totals: 3\n"), HasSubstr("callgrind: line 4: the total of Ir"));
  EXPECT_THAT(ReadError(start + "1 2 3\n"), HasSubstr("line 4: it has 2 costs for 1 event"));
  EXPECT_THAT(ReadError(start + "cfn=g\ncalls=1 1\n"), HasSubstr("line 5: cut short"));
  EXPECT_THAT(ReadError("creator: callgrind-3.19\nevents: Ir\nsummary: 9\nfn=f\n1 2\n"),
              HasSubstr("cut short"));
}

TEST(Callgrind, ReadsXdebugsTimeAndKnowsItsEnd) {
  const std::string cut = "creator: xdebug 3.2.0\nevents: Time_(10ns)\nfn=f\n1 2\n";
  const Profile profile = ReadBytes(cut + "summary: 9\n");
  EXPECT_EQ(RequireType(profile, kWallTime).factor, 10);
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("in whole 10ns")));
  EXPECT_THAT(LossLines(ReadBytes(cut)), testing::Contains(HasSubstr("have no summary")));
  EXPECT_EQ(RequireType(ReadBytes(Replaced(cut, "_(10ns)", "")), kWallTime).factor, 1000);
}

// As ruby-prof writes it: another thread ran during most of the two sleeps, and 40 of work's time.
const std::string kWaits = Function("sleep", 2) + Function("doze", 1) + Call("sleep", 700) +
                           Function("work", 60) + Call("sleep", 300) + Function("main", 5) +
                           Call("doze", 701) + Call("work", 400);

TEST(Callgrind, GivesRubyProfsWaitsToTheMethodThatWaited) {
  const Profile profile = ReadBytes("events: wall_time\n" + kWaits);
  EXPECT_THAT(SampleLines(profile),
              UnorderedElementsAre("main 5", "main;doze 1", "main;doze;sleep 700", "main;work 100",
                                   "main;work;sleep 300"));
  EXPECT_THAT(LossLines(profile), IsEmpty());
}

TEST(Callgrind, CountsRubyProfsWaitOnceUnderRecursion) {
  EXPECT_THAT(SampleLines(ReadBytes("events: wall_time\n" + Function("sleep", 1) +
                                    Function("down", 0) + Call("down", 300) + Call("sleep", 100) +
                                    Function("main", 0) + Call("down", 100))),
              ElementsAre("main;down;sleep 100"));
}

TEST(Callgrind, AddsNoWaitsToOtherEventsOrProducers) {
  for (const char* header : {"events: process_time\n", "creator: x\nevents: wall_time\n"}) {
    const std::vector<int64_t> costs = ReadBytes(header + kWaits).segments[0].values;
    EXPECT_EQ(std::reduce(costs.begin(), costs.end()), 68) << header;
  }
}

TEST(Callgrind, SeesACutButNotRounding) {
  const auto losses = [](const std::string& file) { return LossNames(ReadBytes(file)); };
  EXPECT_THAT(losses("events: wall_time\n" + Function("main", 1) + Call("sleep", 9)),
              ElementsAre("cut_short"));
  EXPECT_THAT(losses("creator: callgrind-3.19\nevents: Ir\n" + Function("f", 1)),
              ElementsAre("cut_short"));
  EXPECT_THAT(losses("events: A B\nsummary: 5 9\nfn=f\n1 5 2\n"), ElementsAre("cut_short"));
  const std::string two = Function("f", 4000) + Function("g", 4000);
  EXPECT_THAT(losses("events: Ticks\nsummary: 8002\n" + two), IsEmpty());
  EXPECT_THAT(losses("events: Ticks\nsummary: 8003\n" + two), ElementsAre("cut_short"));
}

}  // namespace
}  // namespace stackproof
