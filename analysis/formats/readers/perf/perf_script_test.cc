#include <gmock/gmock.h>

#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(PerfScript, ReadsCallChainsLeafFirst) {
  const Profile profile = ReadBytes(
      "# header\nWorker 1 10/11 [002] 5.000001:     250000 cpu-clock:u: \n"
      "\t  4b3b f(int, char (*)())+0x1f (/tmp/app (deleted))\n  app.c:12\n\t  1000 [unknown] "
      "(/lib/libc.so.6)\n\n"
      "Worker 1 10/11 [002] 5.500001:     250000 cpu-clock:u: \n7f00 outer->inner "
      "(/tmp/perf-10.map)");
  EXPECT_THAT(TypeNames(profile), ElementsAre("cpu-clock/nanoseconds", "samples/count"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("[libc.so.6];f(int, char (*)()) 250000 1 {cpu=2, process_id=10, thread "
                          "id=11, thread name=Worker 1} @5000001000",
                          "outer;inner 250000 1 {cpu=2, process_id=10, thread id=11, thread "
                          "name=Worker 1} @5500001000"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 500'000'000);
}

TEST(PerfScript, KeepsEventsApart) {
  const Profile profile = ReadBytes(
      "   dd 3 1.0:   5 cycles:u:  ff a (/bin/dd)\n   dd 3 1.1:   7 cycles:k:  ff b ([kernel])\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("cycles:u/count", "cycles:u-samples/count",
                                              "cycles:k/count", "cycles:k-samples/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre(StartsWith("a 5 1 "), StartsWith("b 7 1 ")));
}

TEST(PerfScript, DoesNotTakeAThreadIdForAPeriod) {
  const Profile profile = ReadBytes("Thread 1 4711 cpu-clock:\n\tff a (/bin/x)\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("cpu-clock/count", "samples/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("a 1 1 {thread id=4711, thread name=Thread 1}"));
}

TEST(PerfScript, RefusesLinesThatItCannotPlace) {
  const std::string start = "x 1 1.0: cycles:\n\tff a (/bin/x)\n";
  EXPECT_THAT(ReadError(start + "\nrubbish\n"), HasSubstr("perf-script: line 4"));
  EXPECT_THAT(ReadError(start + "\tff mai"), HasSubstr("perf-script: line 3"));
}

TEST(PerfScript, FindsThePeriodByTheTimeWhateverComesBefore) {
  const auto read = [](const std::string& before) {
    return SampleLines(ReadBytes(before + " 2.5:    5000000 cpu-clock: \n\t10 f (/app)\n\n")).at(0);
  };
  EXPECT_EQ(read("dd 7 K"), "f 5000000 1 {thread id=7, thread name=dd} @2500000000");
  EXPECT_EQ(read("python3"), "f 5000000 1 {thread name=python3} @2500000000");
  EXPECT_EQ(read("  7"), "f 5000000 1 {thread id=7} @2500000000");
}

TEST(PerfScript, ReadsAnyListOfFields) {
  const auto read = [](const std::string& header) {
    const std::string sample = header + "\n\t    401010 f\n\n";
    const std::vector<std::string> lines = SampleLines(ReadBytes(sample + sample));
    EXPECT_EQ(lines.size(), 2U) << header;
    return lines.at(1);
  };
  EXPECT_EQ(read(""), "f 1 1");
  EXPECT_EQ(read("app "), "f 1 1 {thread name=app}");
  EXPECT_EQ(read("   10 "), "f 1 1 {thread id=10}");
  EXPECT_EQ(read("   10 2.500000: "), "f 1 1 {thread id=10} @2500000000");
  EXPECT_EQ(read("cycles: "), "f 1 1");
  EXPECT_EQ(read("    250000 cycles: "), "f 250000 1");
  EXPECT_EQ(read("app     250000 "), "f 250000 1 {thread name=app}");
  EXPECT_EQ(read("app    10     250000 "), "f 250000 1 {thread id=10, thread name=app}");
  EXPECT_EQ(read("app  9/10 [001] "), "f 1 1 {cpu=1, process_id=9, thread id=10, thread name=app}");
  EXPECT_EQ(read("job 3/4    11 cycles: "), "f 1 1 {thread id=11, thread name=job 3/4}");
  EXPECT_EQ(read("#1 a    11 cycles: "), "f 1 1 {thread id=11, thread name=#1 a}");
}

TEST(PerfScript, ReadsSamplesWithoutCallChains) {
  EXPECT_THAT(
      SampleLines(ReadBytes("app 1 1.0: 5 cycles:  10 f+0x1 (/app) ilen: 3 insn: 48 01 c2\n")),
      ElementsAre(StartsWith("f 5 1 ")));
  EXPECT_THAT(SampleLines(ReadBytes("app 1 1.000000:           401010 f (/app)\n")),
              ElementsAre(StartsWith("f 1 1 ")));
  EXPECT_THAT(SampleLines(ReadBytes("app 1 [004] 1.000000: syscalls:sys_enter_brk: brk: 0x0\n")),
              ElementsAre(StartsWith(" 1 1 ")));
}

TEST(PerfScript, SkipsDetailsAndCountsMessages) {
  const std::string sample = "x 1 1.0: cycles:\n\t10 a (/bin/x)\n ABI:2    AX:0x1 \n";
  const Profile profile =
      ReadBytes("Warning:\nProcessed 9 events and lost 3 chunks!\n\n" + sample + sample);
  EXPECT_THAT(SampleLines(profile), ElementsAre(StartsWith("a 1 1"), StartsWith("a 1 1")));
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("own messages"), HasSubstr("lost events")));
  EXPECT_THAT(ReadError(sample + "\nrubbish\n\t10 a (/bin/x)\n"), HasSubstr("line 5: only some"));
}

TEST(PerfScript, GivesOffCpuTotalsNoTimestamp) {
  const Profile profile = ReadBytes("x 1 18446744069.414584: 7 offcpu-time:\n\t10 a (/bin/x)\n");
  EXPECT_THAT(TypeNames(profile), ElementsAre("offcpu-time/nanoseconds", "samples/count"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("a 7 1 {thread id=1, thread name=x}"));
}

TEST(PerfScript, PassesOverTheRecordsOfRounds) {
  const std::string sample = "app 4 1.000000: 5 cycles: \n\t55d0 work (/app)\n";
  const std::string round = "PERF_RECORD_FINISHED_ROUND\n";
  const Profile profile = ReadBytes(round + sample + "\n" + round + sample + round);
  EXPECT_THAT(SampleLines(profile), ElementsAre(StartsWith("work 5 1"), StartsWith("work 5 1")));
  EXPECT_THAT(LossLines(profile), ElementsAre());
}

TEST(PerfScript, SeesACutByTheTimesInItsHeader) {
  const std::string header =
      "# time of first sample : 1.000000\n# time of last sample : 2.500000\n";
  const auto at = [](const std::string& time) {
    return "app 4 " + time + ": 5 cycles: ff a (/app)\n";
  };
  EXPECT_THAT(LossNames(ReadBytes(header + at("1.000000") + at("2.500000"))), ElementsAre());
  EXPECT_THAT(LossNames(ReadBytes(header + at("1.000000"))), ElementsAre("cut_short"));
  // With --reltime.
  EXPECT_THAT(LossNames(ReadBytes(header + at("0.000000") + at("1.500000"))), ElementsAre());
}

}  // namespace
}  // namespace stackproof
