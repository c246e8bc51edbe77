#include <fmt/format.h>

#include "analysis/formats/protobuf/json_to_wire.h"
#include "analysis/testing/verdict_matchers.h"
#include "otlp.pb.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string Message(std::string_view resources) {
  return fmt::format(R"({{"resourceProfiles": [{}], "later": {{"x": [1]}}, "dictionary": {})",
                     resources, R"({
      "stringTable": ["", "samples", "count", "main", "/lib/libw.so", "thread.name", "cpu", "ns"],
      "functionTable": [{}, {"nameStrindex": 3}],
      "mappingTable": [{}, {"filenameStrindex": 4}],
      "locationTable": [{}, {"lines": [{"functionIndex": 1}]}, {"mappingIndex": 1}],
      "stackTable": [{}, {"locationIndices": [2, 1]}],
      "attributeTable": [{}, {"keyStrindex": 5, "value": {"stringValueStrindex": 3}}],
      "linkTable": [{}, {"traceId": "00000000000000000000000000000001", "spanId": "00000000000000FF"}]}})");
}

std::string Resource(int pid, int start_sec, int seconds, std::string_view samples) {
  return fmt::format(R"({{
      "resource": {{"attributes": [{{"key": "process.pid", "value": {{"intValue": "{}"}}}}]}},
      "scopeProfiles": [{{"profiles": [{{
          "sampleType": {{"typeStrindex": 1, "unitStrindex": 2}},
          "periodType": {{"typeStrindex": 6, "unitStrindex": 7}}, "period": "10",
          "timeUnixNano": "{}000000000", "durationNano": {}000000000, "samples": [{}]}}]}}]}})",
                     pid, start_sec, seconds, samples);
}

TEST(Otlp, ReadsAllThreeShapesOfSampleInBothEncodings) {
  const std::string json = Message(Resource(7, 1, 1, R"(
      {"stackIndex": 1, "values": ["9007199254740993"], "attributeIndices": [1], "linkIndex": 1},
      {"timestampsUnixNano": ["5", 6]},
      {"values": [2], "timestampsUnixNano": [8]})"));
  for (const auto& bytes : {json, OtlpJsonToWire(json, *otlp::ProfilesData::descriptor())}) {
    EXPECT_THAT(
        SampleLines(ReadBytes(bytes)),
        ElementsAre("main;libw.so 9007199254740993 {process_id=7, span id=00000000000000ff, "
                    "thread name=main, trace id=00000000000000000000000000000001}",
                    " 1 {process_id=7} @5", " 1 {process_id=7} @6", " 2 {process_id=7} @8"));
  }
}

TEST(Otlp, AddsTheRatesOfResourcesButNotOfOneResourcesSpans) {
  const auto rate_is = [](int second_pid, std::string_view rate) {
    constexpr std::string_view kSample = R"({"stackIndex": 1, "values": [100]})";
    return AnalyzeFile(
        Message(Resource(1, 100, 10, kSample) + "," + Resource(second_pid, 110, 10, kSample)),
        Expecting(fmt::format(R"({{RE: "main", "value": {}}})", rate), "",
                  R"("scale_by_duration": true,)"));
  };
  // cpu-time is served by the count times the period of 10 ns.
  EXPECT_THAT(rate_is(1, "100"), Passes());
  EXPECT_THAT(rate_is(2, "200"), Passes());
}

TEST(Otlp, RefusesSamplesThatCannotBeRight) {
  const auto refusal = [](std::string_view sample) {
    return ErrorOf([&] { ReadBytes(Message(Resource(1, 1, 1, sample))); });
  };
  EXPECT_THAT(refusal(R"({"stackIndex": 9, "values": [1]})"), HasSubstr("stack 9"));
  EXPECT_THAT(refusal(R"({"values": [1, 2], "timestampsUnixNano": [1]})"), HasSubstr("pair up"));
  EXPECT_THAT(refusal(R"({"stackIndex": 1})"), HasSubstr("neither a value nor a timestamp"));
  EXPECT_THAT(refusal(R"({"values": ["1.5"]})"), HasSubstr("line 6, column"));
  EXPECT_THAT(
      ErrorOf([] {
        ReadBytes(
            R"({"resourceProfiles": [{"scopeProfiles": [{"profiles": [{"profile": {}}]}]}]})");
      }),
      HasSubstr("v1.3"));
}

}  // namespace
}  // namespace stackproof
