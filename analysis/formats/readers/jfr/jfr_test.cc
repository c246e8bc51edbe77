#include <gmock/gmock.h>

#include <algorithm>

#include "analysis/support/text.h"
#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string Varints(std::initializer_list<uint64_t> numbers) {
  std::string bytes;
  for (uint64_t n : numbers) {
    for (int i = 0; i < 8 && n > 127; ++i, n >>= 7U) bytes += static_cast<char>(n | 128U);
    bytes += static_cast<char>(n);
  }
  return bytes;
}

std::string Text(std::string_view text) { return Varints({3, text.size()}) + std::string(text); }

// "TYPE FIELD:TYPE ...", where * marks a pool reference and + a list. Ids count from 2.
const std::vector<std::string_view> kClasses = {
    "long",
    "boolean",
    "java.lang.String",
    "Symbol string:java.lang.String",
    "Class name:*Symbol",
    "Method type:*Class name:*Symbol descriptor:*Symbol",
    "Frame line:long method:*Method",
    "Trace truncated:boolean frames:+Frame",
    "Thread javaName:java.lang.String osThreadId:long",
    "State name:java.lang.String",
    "jdk.ActiveSetting startTime:long id:long name:java.lang.String value:java.lang.String",
    "jdk.ExecutionSample startTime:long sampledThread:*Thread stackTrace:*Trace state:*State",
    "profiler.WallClockSample startTime:long stackTrace:*Trace state:*State samples:long",
    "jdk.ObjectAllocationInNewTLAB startTime:long stackTrace:*Trace tlabSize:long",
    "jdk.ObjectAllocationSample startTime:long stackTrace:*Trace weight:long",
    "jdk.JavaMonitorEnter startTime:long duration:long stackTrace:*Trace monitorClass:*Class",
    "Loop inner:Loop",
    "com.oracle.jdk.ExecutionSample startTime:long stackTrace:*Trace state:*State",
    "float",
    "datadog.DatadogProfilerConfig cpuInterval:long wallInterval:long",
    "datadog.ExecutionSample startTime:long stackTrace:*Trace weight:long spanId:long",
    "datadog.MethodSample startTime:long stackTrace:*Trace state:*State weight:long",
    "datadog.ObjectSample startTime:long stackTrace:*Trace size:long weight:float",
    "datadog.ExceptionSample startTime:long",
};

uint64_t Id(std::string_view name) {
  const auto found =
      std::ranges::find(kClasses, name, [](auto spec) { return Split(spec, ' ')[0]; });
  return found - kClasses.begin() + 2;
}

// The size takes two bytes, however small it is.
std::string Record(uint64_t type, const std::string& body) {
  const size_t size = body.size() + 3;
  return std::string{static_cast<char>(size | 128U), static_cast<char>(size >> 7U)} +
         Varints({type}) + body;
}

std::string Metadata() {
  std::string strings;
  uint64_t count = 0;
  const auto element = [&](std::string_view name, const std::vector<std::string>& attributes,
                           size_t children) {
    strings += Text(name);
    std::string bytes = Varints({count++, attributes.size() / 2});
    for (const std::string& text : attributes) {
      strings += Text(text);
      bytes += Varints({count++});
    }
    return bytes + Varints({children});
  };
  std::string tree = element("root", {}, 1);
  tree += element("metadata", {}, kClasses.size());
  for (const std::string_view spec : kClasses) {
    const auto words = Split(spec, ' ');
    tree += element("class", {"name", std::string(words[0]), "id", std::to_string(Id(words[0]))},
                    words.size() - 1);
    for (size_t i = 1; i < words.size(); ++i) {
      const auto parts = Split(words[i], ':');
      const std::string_view type = parts[1].substr(parts[1].find_first_not_of("*+"));
      tree += element(
          "field",
          {"name", std::string(parts[0]), "class", std::to_string(Id(type)), "constantPool",
           parts[1][0] == '*' ? "true" : "false", "dimension", parts[1][0] == '+' ? "1" : "0"},
          0);
    }
  }
  return Record(0, Varints({0, 0, 0, count}) + strings + tree);
}

constexpr uint64_t kTrace = ~uint64_t{0};  // An id that needs the ninth byte.

std::string Pools(std::string_view leaf) {
  return Record(1, Varints({0, 0, 0, 0, 7, Id("java.lang.String"), 1, 1}) + Text("pooled") +
                       Varints({Id("Symbol"), 4, 1}) + Text("a/Main") + Varints({2}) + Text("run") +
                       Varints({3}) + Text(leaf) + Varints({4}) + Text("()L;") +
                       Varints({Id("Class"), 1, 1, 1}) +
                       Varints({Id("Method"), 2, 1, 1, 2, 0, 2, 1, 3, 4}) +
                       Varints({Id("Trace"), 1, kTrace, 0, 2, 10, 2, 20, 1}) +
                       Varints({Id("Thread"), 2, 1, 2, 1, 77, 2, 4, 2, 0xE9, 0xD800, 78}) +
                       Varints({Id("State"), 2, 1}) + Text("STATE_RUNNABLE") + Varints({2}) +
                       Text("STATE_SLEEPING"));
}

// Starts at 1000 ns and tick 100, lasts 500 ns, and has two ticks in a nanosecond.
std::string Chunk(const std::string& events, std::string_view leaf = "read") {
  const std::string pools = Pools(leaf);
  const std::string body = events + pools + Metadata();
  std::string header("FLR\0\0\2\0\1", 8);
  for (const uint64_t field : std::initializer_list<uint64_t>{68 + body.size(), 68 + events.size(),
                                                              68 + events.size() + pools.size(),
                                                              1000, 500, 100, 2'000'000'000}) {
    for (int shift = 56; shift >= 0; shift -= 8) header += static_cast<char>(field >> shift);
  }
  return header + std::string("\0\0\0\1", 4) + body;
}

std::string Event(std::string_view type, std::initializer_list<uint64_t> fields) {
  return Record(Id(type), Varints(fields));
}

std::string Setting(std::string_view name, std::string_view value, uint64_t ticks = 0) {
  return Record(Id("jdk.ActiveSetting"),
                Varints({ticks, Id("jdk.ExecutionSample")}) + Text(name) + Text(value));
}

const std::string kSample = Event("jdk.ExecutionSample", {120, 1, kTrace, 1});

TEST(Jfr, WeighsSamplesByThePeriodAtTheirTime) {
  const Profile profile =
      ReadBytes(Chunk(kSample + Event("jdk.ExecutionSample", {300, 2, kTrace, 1}) +
                      Setting("period", "20 ms") + Setting("period", "1 ms", 200)));
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "cpu/nanoseconds"));
  EXPECT_THAT(
      SampleLines(profile),
      ElementsAre(
          "a/Main.run;read 1 20000000 {state=had cpu, thread id=77, thread name=pooled} @1010",
          "a/Main.run;read 1 1000000 {state=had cpu, thread id=78, thread name=\u00e9\uFFFD} "
          "@1100"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 500);
}

TEST(Jfr, KeepsIdsWithinTheirChunkAndGivesNoPartialTime) {
  const Profile profile =
      ReadBytes(Chunk(kSample + Setting("period", "20 ms")) + Chunk(kSample, "write"));
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre(StartsWith("a/Main.run;read 1"), StartsWith("a/Main.run;write 1")));
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("no cpu time")));
}

TEST(Jfr, KeepsCpuAndWallApart) {
  const Profile profile =
      ReadBytes(Chunk(Setting("event", "cpu") + Setting("interval", "0") + Setting("wall", "7") +
                      Event("jdk.ExecutionSample", {100, 0, kTrace, 0}) +
                      Event("profiler.WallClockSample", {100, kTrace, 2, 3})));
  EXPECT_THAT(TypeNames(profile), ElementsAre("cpu-samples/count", "cpu/nanoseconds",
                                              "wall-samples/count", "wall/nanoseconds"));
  EXPECT_THAT(SampleLines(profile), ElementsAre("a/Main.run;read 1 10000000 @1000",
                                                "a/Main.run;read 3 21 {state=sleeping} @1000"));
}

TEST(Jfr, TakesOnlyRunnableWallSamplesForCpu) {
  const Profile profile =
      ReadBytes(Chunk(Setting("event", "wall") + Setting("interval", "5") + kSample +
                      Event("jdk.ExecutionSample", {120, 1, kTrace, 2})));
  EXPECT_THAT(profile.segments[0].values, ElementsAre(1, 5));
  EXPECT_THAT(profile.segments[1].values, ElementsAre(1, 5, 1, 5));
  EXPECT_THAT(LossLines(profile), ElementsAre(HasSubstr("stand in for CPU samples")));
}

TEST(Jfr, GivesNoTimeForHardwareEvents) {
  EXPECT_THAT(TypeNames(ReadBytes(
                  Chunk(Setting("event", "cache-misses") + Setting("interval", "1000") + kSample))),
              ElementsAre("samples/count"));
}

TEST(Jfr, ReadsAllocationsAndLocks) {
  const Profile profile =
      ReadBytes(Chunk(Event("jdk.ObjectAllocationInNewTLAB", {100, kTrace, 4096}) +
                      Event("jdk.ObjectAllocationSample", {100, 5, 4000}) +
                      Event("jdk.JavaMonitorEnter", {100, 60, kTrace, 1})));
  EXPECT_THAT(TypeNames(profile),
              ElementsAre("alloc_samples/count", "alloc_space/bytes", "throttled-samples/count",
                          "throttled-space/bytes", "contentions/count", "delay/nanoseconds"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("a/Main.run;read 1 4096 @1000", " 1 4000 @1000",
                          "a/Main.run;read 1 30 {lock class=a/Main, state=blocked} @1000"));
  EXPECT_THAT(LossLines(profile), ElementsAre("events have no stack (1 in all)"));
}

TEST(Jfr, CountsNoDamageForWhatASoundRecorderWrites) {
  const std::string by_the_jvm = Event("jdk.ObjectAllocationInNewTLAB", {100, 0, 64});
  const std::string by_java = Event("jdk.ObjectAllocationInNewTLAB", {100, kTrace, 64});
  EXPECT_THAT(LossNames(ReadBytes(Chunk(by_the_jvm + by_java))), ElementsAre());
  EXPECT_THAT(LossNames(ReadBytes(Chunk(by_the_jvm))), ElementsAre("lost_frames"));
  EXPECT_THAT(LossNames(ReadBytes(Chunk(by_java + Event("datadog.ExceptionSample", {100})))),
              ElementsAre("not_samples"));
}

TEST(Jfr, RefusesDamage) {
  const std::string file = Chunk(kSample);
  EXPECT_THAT(ReadError(file.substr(0, file.size() - 1)),
              HasSubstr("jfr: chunk at offset 0: cut short"));
  EXPECT_THAT(ReadError(Chunk(std::string(2, '\0'))),
              HasSubstr("offset 68 has the impossible size 0"));
  EXPECT_THAT(ReadError(Chunk(Record(1, Varints({0, 0, 0, 0, 1, Id("Loop"), 1, 1})))),
              HasSubstr("contains itself"));
  EXPECT_THAT(ReadError(Chunk(Record(1, Varints({0, 0, 0, 0, kTrace})))), HasSubstr("too large"));
  EXPECT_THAT(ReadError(Chunk("")), HasSubstr("no CPU, wall, allocation or lock events"));
}

TEST(Jfr, CarriesAsyncProfilersSettingsIntoItsLaterChunks) {
  const std::string sample = Event("profiler.WallClockSample", {100, kTrace, 2, 3});
  const Profile profile = ReadBytes(Chunk(Setting("wall", "7") + sample) + Chunk(sample, "write"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre(StartsWith("a/Main.run;read 3 21"), StartsWith("a/Main.run;write 3 21")));
}

TEST(Jfr, ReadsTheEventsOfJdk9) {
  EXPECT_THAT(
      SampleLines(ReadBytes(Chunk(Event("com.oracle.jdk.ExecutionSample", {100, kTrace, 1})))),
      ElementsAre("a/Main.run;read 1 {state=had cpu} @1000"));
}

TEST(Jfr, WeighsDatadogsEvents) {
  const std::string two_and_a_half("\x40\x20\0\0", 4);
  const Profile profile = ReadBytes(
      Chunk(Event("datadog.DatadogProfilerConfig", {10, 50}) +
            Event("datadog.ExecutionSample", {100, kTrace, 1, 42}) +
            Event("datadog.MethodSample", {100, kTrace, 2, 3}) +
            Record(Id("datadog.ObjectSample"), Varints({100, kTrace, 16}) + two_and_a_half)));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre("a/Main.run;read 1 10000000 {span id=42, state=had cpu} @1000",
                          "a/Main.run;read 3 150000000 {state=sleeping} @1000",
                          "a/Main.run;read 1 40 @1000"));
}

}  // namespace
}  // namespace stackproof
