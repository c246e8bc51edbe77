#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(HeapText, ScalesSampledRowsUp) {
  // 1 / (1 - exp(-1)) is 1.582.
  const std::string file =
      "heap profile: 10: 10000 [10: 10000] @ heap_v2/1000\n 10: 10000 [10: 10000] @ 0x11 "
      "0x21\n\nMAPPED_LIBRARIES:\n1-2 r-xp /bin/x\n";
  const Profile profile = ReadBytes(file);
  EXPECT_THAT(TypeNames(profile), ElementsAre("objects/count", "space/bytes"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("0x20;0x10 15 15819 {bytes=1000}"));
  EXPECT_EQ(SampleLines(ReadBytes(Replaced(file, "heap_v2/1000", "heap/2000"))),
            SampleLines(profile));
  EXPECT_THAT(SampleLines(ReadBytes(Replaced(file, "heap_v2/1000", "growthz"))),
              ElementsAre("0x20;0x10 10 10000 {bytes=1000}"));
}

TEST(HeapText, PutsAllocatedBeforeInUseAndTakesSymbols) {
  const Profile profile = ReadBytes(
      "--- symbol\nbinary=x\n0x0011 leaf\n0x0020 main--inlined\n---\n--- heap\n"
      "heap profile: 1: 8 [3: 24] @ heapprofile\n1: 8 [3: 24] @ 0x11 0x21\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("alloc_objects/count", "alloc_space/bytes",
                                              "inuse_objects/count", "inuse_space/bytes"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;inlined;leaf 3 24 1 8 {bytes=8}"));
}

TEST(HeapText, ReportsDamage) {
  const std::string header = "heap profile: 2: 8 [2: 8] @ heapprofile\n";
  EXPECT_THAT(ReadError(header + "0: 8 [0: 0] @ 0x1\n"),
              HasSubstr("heap-text: line 2: a row has 8 bytes"));
  EXPECT_THAT(ReadError(header + "2: 8 [2: 8] @ 0xzz\n"), HasSubstr("line 2: expected an address"));
  EXPECT_THAT(LossLines(ReadBytes(header)), ElementsAre(HasSubstr("may be cut short")));
}

const std::string kJemalloc =
    "heap_v2/1000\n  t*: 10: 10000 [0: 0]\n  t1: 4: 4000 [0: 0] worker\n"
    "@ 0x11 0x21\n  t*: 10: 10000 [0: 0]\n  t0: 6: 6000 [0: 0]\n  t1: 4: 4000 [0: "
    "0]\n\nMAPPED_LIBRARIES:\n";

TEST(Jemalloc, SplitsEachStacksTotalAmongItsThreads) {
  const Profile profile = ReadBytes(kJemalloc);
  EXPECT_THAT(TypeNames(profile), ElementsAre("inuse_objects/count", "inuse_space/bytes"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("0x20;0x11 9 9492 {thread id=0}",
                          "0x20;0x11 7 6328 {thread id=1, thread name=worker}"));
}

TEST(Jemalloc, TakesTheSymbolsOfJeprof) {
  EXPECT_THAT(SampleLines(ReadBytes("--- symbol\nbinary=x\n0x0000000000000011 "
                                    "leaf\n0x0000000000000020 main\n---\n--- heap\n" +
                                    kJemalloc)),
              Each(StartsWith("main;leaf ")));
}

TEST(Jemalloc, RefusesAStackWithoutItsTotal) {
  EXPECT_THAT(ReadError("heap_v2/1\n@ 0x1\n@ 0x2\n"), HasSubstr("jemalloc: line 3: cut short"));
}

TEST(GoCount, TakesNamesAndLabelsFromComments) {
  const std::string file =
      "goroutine profile: total 3\n2 @ 0x11 0x21 0x31\n# labels: {\"k\":\"v w\"}\n"
      "#\t0x20\tmain.(*T).work+0x1f\t\t/src/a.go:9\n#\t0x30\tmain.main+0x2\t/src/a.go:3\n\n1 @ "
      "0x41\n";
  const Profile profile = ReadBytes(file);
  EXPECT_THAT(TypeNames(profile), ElementsAre("goroutine/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("main.main;main.(*T).work 2 {k=v w}", "0x40 1"));
  EXPECT_THAT(ReadError(Replaced(file, "1 @ 0x41", "")), HasSubstr("go-count: cut short"));
}

TEST(Contention, TurnsCyclesIntoTime) {
  const std::string file =
      "--- mutex:\ncycles/second=2000000000\nsampling period = 10\nms since reset = 5\n400 3 @ "
      "0x11\n";
  const Profile profile = ReadBytes(file);
  EXPECT_THAT(TypeNames(profile), ElementsAre("contentions/count", "delay/nanoseconds"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("0x10 30 2000"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 5'000'000);
  EXPECT_THAT(ReadError(Replaced(file, "period", "perid")), HasSubstr("contention: line 3"));
}

TEST(Threadz, GivesEachThreadASample) {
  const std::string file =
      "--- threadz 1 ---\n\n--- Thread 7e (name: main/1) stack: ---\n  PC:  0x10: wait(int)\n  "
      "0x21\n"
      "--- Thread 7f (name: pool/2) stack: ---\n  [same as previous thread]\n--- Memory map: ---\n";
  EXPECT_THAT(SampleLines(ReadBytes(file)),
              ElementsAre("0x20;wait(int) 1 {thread id=1, thread name=main}",
                          "0x20;wait(int) 1 {thread id=2, thread name=pool}"));
  EXPECT_THAT(ReadError(Replaced(file, "0x21", "oops")), HasSubstr("threadz: line 5"));
}

const std::string kJavaNames = " 0x03 a.B.leaf (B.java:10)\n 0x04 GC\n";

TEST(JavaText, ReadsHeapAndContention) {
  const Profile heap =
      ReadBytes("--- heapz 1 ---\nformat = java\nresolution = bytes\n 5242880 10 @ 0x03 0x04\n\n" +
                kJavaNames);
  EXPECT_THAT(TypeNames(heap), ElementsAre("inuse_objects/count", "inuse_space/bytes"));
  EXPECT_THAT(SampleLines(heap), ElementsAre("GC;a.B.leaf 15 8294114 {bytes=524288}"));
  const Profile locks = ReadBytes(
      "--- contentionz 1 ---\nformat = java\nresolution = microseconds\nsampling period = 100\n 7 "
      "2 @ 0x03\n" +
      kJavaNames);
  EXPECT_THAT(TypeNames(locks), ElementsAre("contentions/count", "delay/microseconds"));
  EXPECT_THAT(SampleLines(locks), ElementsAre("a.B.leaf 200 700"));
  EXPECT_THAT(ReadError("--- heapz 1 ---\n1 1 @ 0x3\n"), HasSubstr("java-text: line 2"));
}

TEST(JavaCpu, NamesIdsFromTheTableAfterTheTrailer) {
  std::string file;
  for (const int word : {0, 3, 1, 100, 0, /* record */ 5, 2, 3, 4, /* trailer */ 0, 1, 0}) {
    file += {static_cast<char>(word), 0, 0, 0};
  }
  EXPECT_THAT(SampleLines(ReadBytes(file + kJavaNames)), ElementsAre("GC;a.B.leaf 5 500000"));
}

// The file is refused, is known to be cut short, or has all the samples of the whole.
void ExpectNoSilentCut(const std::string& whole) {
  const Profile right = ReadBytes(whole);
  EXPECT_THAT(LossNames(right), ElementsAre());
  for (size_t size = 1; size < whole.size(); ++size) {
    const std::string part = whole.substr(0, size);
    if (ReadError(part, right.format) != "no error") continue;
    const Profile read = ReadBytes(part, right.format);
    if (SampleLines(read) == SampleLines(right)) continue;
    EXPECT_THAT(LossNames(read), testing::Contains("cut_short")) << part;
  }
}

TEST(LegacyText, SeesACutAtAnyByte) {
  ExpectNoSilentCut(
      "heap profile: 1: 8 [4: 48] @ heapprofile\n1: 8 [1: 8] @ 0x11 0x21\n"
      "0: 0 [3: 40] @ 0x31 0x21\n\nMAPPED_LIBRARIES:\n");
  ExpectNoSilentCut(kJemalloc);
  ExpectNoSilentCut(
      "goroutine profile: total 3\n1 @ 0x11 0x41\n#\t0x10\tmain.a+0x1\t/a.go:9\n\n"
      "2 @ 0x21 0x31 0x41\n#\t0x20\tmain.b+0x1\t/a.go:12\n#\t0x30\tmain.main+0x2\t/a.go:3\n\n");
  ExpectNoSilentCut("--- contentionz 1 ---\n400 3 @ 0x11\n200 1 @ 0x21\n--- Memory map: ---\n");
  ExpectNoSilentCut(
      "--- threadz 1 ---\n--- Thread 7e (name: a/1) stack: ---\n0x11\n0x21\n"
      "--- Thread 7f (name: b/2) stack: ---\n0x31\n--- Memory map: ---\n");
}

TEST(HeapText, SeesBytesThatAreInNoRow) {
  EXPECT_THAT(LossNames(ReadBytes("heap profile: 1: 9 [1: 9] @ heapprofile\n1: 8 [1: 8] @ 0x1\n")),
              ElementsAre("cut_short"));
}

}  // namespace
}  // namespace stackproof
