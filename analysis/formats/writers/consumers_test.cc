// What the programs that open our output make of it, by the rules in their source.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "analysis/profile/builder.h"
#include "analysis/testing/conversions.h"
#include "otlp.pb.h"

namespace stackproof {
namespace {

using nlohmann::json;

// Ten seconds, with little CPU time in samples before the start, at it, and at the very end.
Profile SamplesAtTheEdges() {
  ProfileBuilder builder;
  Segment& segment =
      builder.AddSegment({builder.Type("cpu", "nanoseconds")},
                         {.start_ns = kTestDate, .duration_ns = 10 * kNanosPerSecond});
  const StackId stack = builder.Stack({{builder.Frame("main")}});
  const LabelSetId thread = builder.LabelSet({builder.NumberLabel("thread id", 7)});
  for (const int64_t offset : {int64_t{-500}, int64_t{0}, 10 * kNanosPerSecond})
    segment.Add(stack, thread, {{10'000'000}}, kTestDate + offset);
  return std::move(builder).Finish();
}

TEST(Consumers, FirefoxShowsEverySampleAndNamesEveryThread) {
  const json file = json::parse(BytesAs("firefox", SamplesAtTheEdges()));
  const json& thread = file["threads"][0];
  EXPECT_EQ(thread["name"], "thread 7");
  ASSERT_EQ(thread["samples"]["time"].size(), 3);
  for (const json& time : thread["samples"]["time"]) {
    EXPECT_GE(time, file["meta"]["profilingStartTime"]);
    EXPECT_LT(time, file["meta"]["profilingEndTime"]);
  }
}

TEST(Consumers, SamplesFillSpeedscopesView) {
  const std::string bytes = BytesAs("speedscope", SamplesAtTheEdges());
  EXPECT_EQ(json::parse(bytes)["profiles"][0]["endValue"], 30'000'000);
  EXPECT_EQ(ReadBytes(bytes).segments[0].span.duration_ns, 10 * kNanosPerSecond);
}

TEST(Consumers, OtlpKeepsItsSpecificationsAdvice) {
  const std::string bytes = BytesAs("otlp", SamplesAtTheEdges());
  EXPECT_THAT(FindingsOf(bytes), testing::IsEmpty());
  otlp::ProfilesData file;
  ASSERT_TRUE(file.ParseFromString(bytes));
  EXPECT_EQ(file.dictionary().link_table(0).trace_id(), std::string(16, 0));
  EXPECT_EQ(file.dictionary().link_table(0).span_id(), std::string(8, 0));
}

}  // namespace
}  // namespace stackproof
