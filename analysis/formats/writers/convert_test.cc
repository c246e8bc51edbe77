#include "analysis/formats/writers/convert.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "analysis/formats/load.h"
#include "analysis/profile/builder.h"
#include "analysis/profile/summary.h"
#include "analysis/testing/conversions.h"
#include "otlp.pb.h"

namespace stackproof {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr int64_t kMilli = 1'000'000;

Profile Simple(std::vector<TestSample> samples, SampleType type = {"cpu", "nanoseconds"}) {
  return MakeProfile({std::move(samples), {std::move(type)}, 10, kTestDate});
}

// Events of 10 ms each, with no time type, as the eBPF profiler writes them.
Profile ThreeEvents() {
  Profile profile =
      Simple({{"main;a", {1}}, {"main;a", {1}}, {"main;b", {1}}}, {"samples", "count"});
  profile.segments[0].period = {{"cpu", "nanoseconds"}, 10 * kMilli};
  return profile;
}

TEST(Convert, ListsTheTargetsForAnUnknownOne) {
  EXPECT_THAT(ErrorOf([] { CheckRequest({"svg"}); }), HasSubstr("there are: firefox, pprof"));
}

TEST(Convert, SaysWhatTheTargetDoesNotHold) {
  const Profile profile = MakeProfile({{{"main@main.c", {1, 2}, {{"state", "x"}}, kTestDate}},
                                       {{"cpu", "nanoseconds"}, {"alloc_space", "bytes"}},
                                       10,
                                       kTestDate});
  EXPECT_THAT(
      ConvertTo("folded", profile).notes,
      ElementsAre("types left out (--type picks one): alloc_space", "labels left out: state",
                  "timestamps are left out", "source files and lines are left out",
                  "cpu (nanoseconds) reads back as samples (count)",
                  "the duration, 10 s, reads back as none, so rates differ"));
  EXPECT_THAT(ConvertTo("pprof", profile).notes, IsEmpty());
  EXPECT_THAT(ConvertTo("otlp", profile).notes, IsEmpty());
}

TEST(Convert, PassesOnWhatTheReaderLost) {
  Profile profile = Simple({{"main", {1}}});
  profile.losses = {{loss::kNoSymbol, "frames have no symbol", 3}};
  EXPECT_THAT(ConvertTo("pprof", profile).notes,
              ElementsAre("in the input, 3 frames have no symbol"));
}

TEST(Convert, TypeChoosesByMeaningAndConvertsTheUnit) {
  const Profile profile = Simple({{"main", {3}}}, {"cpu", "milliseconds"});
  EXPECT_EQ(BytesAs("folded", profile, "cpu-time"), "main 3000000\n");
  EXPECT_THAT(ErrorOf([&] { BytesAs("folded", profile, "wall"); }), HasSubstr("has: cpu"));
}

TEST(Convert, RefusesOutputThatWouldReadBackAsAnotherTotal) {
  // The Firefox Profiler's negative bytes are deallocations, which are not read.
  const Profile profile = Simple({{"a", {5}}, {"b", {-2}}}, {"inuse_space", "bytes"});
  EXPECT_THAT(ErrorOf([&] { BytesAs("firefox", profile); }), HasSubstr("would not read back"));
}

TEST(Convert, RefusesNegativeValuesWhereTheFormatHasNone) {
  const Profile profile = Simple({{"main;a", {5}}, {"main;b", {-2}}});
  for (const char* target : {"speedscope", "callgrind", "sentry"}) {
    EXPECT_THAT(ErrorOf([&] { BytesAs(target, profile); }), HasSubstr(R"(-2 at "main;b")"));
  }
}

TEST(PprofWriter, KeepsLabelsThatPprofTakesForAbsent) {
  ProfileBuilder builder;
  Segment& segment = builder.AddSegment({builder.Type("samples", "count")});
  segment.Add(builder.Stack({{builder.Frame("main")}}),
              builder.LabelSet({builder.NumberLabel("zero", 0), builder.TextLabel("empty", "")}),
              {{1}}, 0);
  EXPECT_THAT(SampleLines(ReadBytes(BytesAs("pprof", std::move(builder).Finish()))),
              ElementsAre("main 1 {empty=, zero=0} @0"));
}

TEST(PprofWriter, KeepsTheNumberOfAHexIdWithoutLetters) {
  ProfileBuilder builder;
  Segment& segment = builder.AddSegment({builder.Type("samples", "count")});
  Label id = builder.TextLabel("span id", "1000000000000000");
  id.form = LabelForm::kHex;
  segment.Add(builder.Stack({{builder.Frame("main")}}), builder.LabelSet({id}), {{1}});
  EXPECT_THAT(SampleLines(ReadBytes(BytesAs("pprof", std::move(builder).Finish()))),
              ElementsAre("main 1 {span id=1152921504606846976}"));
}

TEST(PprofWriter, GivesTimeItsOwnTypeIfPeriodsDiffer) {
  Profile profile = ThreeEvents();
  Segment slower = profile.segments[0];
  slower.period = {{"cpu", "nanoseconds"}, 50 * kMilli};
  profile.segments.push_back(slower);
  const Profile read = ReadBytes(BytesAs("pprof", profile));
  EXPECT_THAT(TypeNames(read), ElementsAre("samples/count", "cpu-time/nanoseconds"));
  EXPECT_EQ(Summarize(read, TypeId{1}).total, 180 * kMilli);
}

TEST(PprofWriter, DatesRelativeTimesAndSaysSo) {
  Profile profile = MakeProfile({.samples = {{"main", {1}, {}, 7}}, .seconds = 1, .start_ns = 0});
  profile.clock = Clock::kRelative;
  const Conversion conversion = ConvertTo("pprof", profile);
  EXPECT_THAT(SampleLines(ReadBytes(conversion.files[0].bytes)),
              ElementsAre("main 1 @946684800000000007"));
  EXPECT_THAT(conversion.notes, ElementsAre(HasSubstr("2000-01-01")));
}

TEST(OtlpWriter, UsesResourcesLinksAndConventionalKeys) {
  const std::vector<std::pair<std::string, std::string>> labels = {
      {"service", "shop"}, {"thread name", "t"}, {"trace id", "255"}, {"span id", "16"}};
  otlp::ProfilesData data;
  ASSERT_TRUE(data.ParseFromString(BytesAs(
      "otlp", Simple({{"main", {1}, labels, kTestDate}, {"main", {2}, labels, kTestDate + 5}}))));
  EXPECT_EQ(data.resource_profiles(0).resource().attributes(0).key(), "service.name");
  EXPECT_THAT(data.dictionary().string_table(), Contains("thread.name"));
  const otlp::Profile& profile = data.resource_profiles(0).scope_profiles(0).profiles(0);
  ASSERT_EQ(profile.samples_size(), 1);
  EXPECT_THAT(profile.samples(0).values(), ElementsAre(1, 2));
  EXPECT_THAT(profile.samples(0).timestamps_unix_nano(), ElementsAre(kTestDate, kTestDate + 5));
  const otlp::Link& link = data.dictionary().link_table(profile.samples(0).link_index());
  EXPECT_EQ(link.trace_id(), std::string(15, '\0') + "\xff");
  EXPECT_EQ(link.span_id(), std::string(7, '\0') + "\x10");
}

TEST(OtlpWriter, KeepsResourcesApartThatHaveEqualAttributes) {
  Profile profile = Simple({{"main", {1}, {{"service", "shop"}}}});
  profile.segments.push_back(profile.segments[0]);
  profile.segments[1].span.resource = 1;
  const Profile read = ReadBytes(BytesAs("otlp", profile));
  EXPECT_THAT(SampleLines(read), ElementsAre("main 1 {service=shop}", "main 1 {service=shop}"));
  EXPECT_NE(read.segments[0].span.resource, read.segments[1].span.resource);
}

TEST(OtlpWriter, DoesNotAddUpEqualTypes) {
  const Profile profile = MakeProfile({{{"main", {1, 20}}}, {{"n", "count"}, {"n", "count"}}});
  EXPECT_THAT(SampleLines(ReadBytes(BytesAs("otlp", profile))), ElementsAre("main 20"));
}

TEST(FoldedWriter, NamesCannotForgeLinesFramesOrComments) {
  ProfileBuilder builder;
  Segment& segment = builder.AddSegment({builder.Type("samples", "count")});
  segment.Add(builder.Stack({{builder.Frame("#top"), builder.Frame("a;b 9\nc")}}), {}, {{3}});
  const Conversion conversion = ConvertTo("folded", std::move(builder).Finish());
  EXPECT_THAT(SampleLines(ReadBytes(conversion.files[0].bytes)),
              ElementsAre(R"(#top;a:b 9\x0ac 3)"));
  EXPECT_THAT(conversion.notes, ElementsAre(HasSubstr("names that the format does not keep: 1")));
}

TEST(FoldedWriter, ANameThatEndsInANumberIsNoSecondValue) {
  const Profile read = ReadBytes(BytesAs("folded", Simple({{"main;Thread 1", {5}}})));
  EXPECT_THAT(SampleLines(read), Contains("main;Thread 1 5"));
}

TEST(FoldedWriter, RefusesToWriteAnEmptyFile) {
  EXPECT_THAT(ErrorOf([] { BytesAs("folded", Simple({})); }), HasSubstr("has no samples"));
}

TEST(CallgrindWriter, WritesSelfCostsAndCalls) {
  const std::string text =
      BytesAs("callgrind", Simple({{"main@m.c;work@w.c", {30}}, {"main@m.c", {10}}}));
  EXPECT_THAT(text, HasSubstr("events: cpu(nanoseconds)\nsummary: 40\n\n"
                              "fl=(1) m.c\nfn=(1) main\n0 10\n"
                              "cfl=(2) w.c\ncfn=(2) work\ncalls=1 0\n0 30\n\n"
                              "fl=(2)\nfn=(2)\n0 30\n\n"
                              "totals: 40\n"));
}

TEST(CallgrindWriter, NamesThatLookLikeCompressionOrLinesStayNames) {
  const Profile read =
      ReadBytes(BytesAs("callgrind", Simple({{"main;(1)", {3}}, {"main;x\n0 99", {4}}})));
  EXPECT_THAT(SampleLines(read), UnorderedElementsAre("main;(1) 3", R"(main;x\x0a0 99 4)"));
}

TEST(CallgrindWriter, RecursionPaysForACallOnce) {
  EXPECT_THAT(BytesAs("callgrind", Simple({{"f;f;f;f", {7}}})), HasSubstr("calls=1 0\n0 7\n"));
}

TEST(SpeedscopeWriter, WritesAProfileForEachThreadInTheOrderOfTime) {
  const json file = json::parse(
      BytesAs("speedscope", Simple({{"main;late", {2}, {{"thread name", "a"}}, kTestDate + 9},
                                    {"main;early", {1}, {{"thread name", "a"}}, kTestDate},
                                    {"main", {3}, {{"thread name", "b"}}, kTestDate}},
                                   {"wall", "microseconds"})));
  EXPECT_EQ(file["shared"]["frames"], R"([{"name":"main"},{"name":"early"},{"name":"late"}])"_json);
  EXPECT_EQ(file["profiles"][0], R"({"type": "sampled", "name": "a", "unit": "nanoseconds",
      "startValue": 0, "endValue": 3000, "duration": 10000000000, "samples": [[0, 1], [0, 2]],
      "weights": [1000, 2000]})"_json);
  EXPECT_EQ(file["profiles"][1]["name"], "b");
}

TEST(FirefoxWriter, ThreeSamplesOfTenMillisecondsWeighThirty) {
  const json file = json::parse(BytesAs("firefox", ThreeEvents()));
  EXPECT_EQ(file["threads"][0]["samples"]["weightType"], "tracing-ms");
  EXPECT_EQ(file["threads"][0]["samples"]["weight"], json({10, 10, 10}));
  EXPECT_EQ(file["meta"]["interval"], 10);
}

TEST(FirefoxWriter, BytesStayBytesAndCountsStayCounts) {
  const auto samples = [](const SampleType& type) {
    const json file = json::parse(BytesAs("firefox", Simple({{"main", {2}}}, type)));
    const json& table = file["threads"][0]["samples"];
    return json({table["weightType"], table["weight"][0]});
  };
  EXPECT_EQ(samples({"inuse_space", "kilobytes"}), json({"bytes", 2048}));
  EXPECT_EQ(samples({"contentions", "count"}), json({"samples", 2}));
}

TEST(FirefoxWriter, KeepsThreadsAndTimes) {
  const Profile profile = Simple(
      {{"main;a", {kMilli}, {{"thread id", "7"}, {"thread name", "x"}}, kTestDate + 2 * kMilli},
       {"main;b", {kMilli}, {{"thread id", "8"}, {"thread name", "y"}}, kTestDate + 3 * kMilli}});
  const json file = json::parse(BytesAs("firefox", profile));
  EXPECT_EQ(file["meta"]["startTime"], kTestDate / kMilli);
  EXPECT_EQ(file["threads"][1]["name"], "y");
  EXPECT_EQ(file["threads"][1]["tid"], 8);
  EXPECT_EQ(file["threads"][0]["samples"]["time"], json({2}));
  EXPECT_EQ(file["threads"][1]["samples"]["time"], json({3}));
  EXPECT_EQ(file["shared"]["stackTable"],
            R"({"length": 3, "frame": [0, 1, 2], "prefixOffset": [0, 1, 2]})"_json);
}

TEST(FirefoxWriter, SaysThatACountAlsoReadsAsTime) {
  EXPECT_THAT(ConvertTo("firefox", Simple({{"main", {2}}}, {"contentions", "count"})).notes,
              Contains(HasSubstr("also reads as wall time")));
}

TEST(FirefoxWriter, SaysThatTimesAreMadeUp) {
  EXPECT_THAT(ConvertTo("firefox", ThreeEvents()).notes,
              Contains(HasSubstr("made up for 3 samples")));
}

}  // namespace
}  // namespace stackproof
