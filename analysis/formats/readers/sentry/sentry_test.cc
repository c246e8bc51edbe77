#include <gmock/gmock.h>

#include "analysis/formats/load.h"
#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kTables =
    R"("frames":[{"function":"leaf"},{"name":"root"}],"stacks":[[0,1],[]],)";

const std::string kV1 =
    R"({"version":"1","event_id":"e1","timestamp":"1970-01-01T01:00:01.5+01:00",)"
    R"("transaction":{"name":"GET","id":"aa","active_thread_id":"1",)"
    R"("relative_start_ns":"10","relative_end_ns":30},"profile":{)" +
    kTables +
    R"("thread_metadata":{"1":{"name":"main"}},"samples":[)"
    R"({"stack_id":0,"thread_id":1,"elapsed_since_start_ns":"40"},)"
    R"({"stack_id":1,"thread_id":"2","elapsed_since_start_ns":20},)"
    R"({"stack_id":0,"thread_id":"1","relative_timestamp_ns":10}]}})";

std::string Chunk(const std::string& id, const std::string& time,
                  const std::string& profiler = "p") {
  return R"({"version":"2","chunk_id":")" + id + R"(","profiler_id":")" + profiler +
         R"(","profile":{)" + kTables + R"("samples":[{"stack_id":0,"thread_id":"1","timestamp":)" +
         time + "}]}}";
}

std::string Envelope(const std::string& type, const std::string& payload) {
  return "{}\n{\"type\":\"" + type + R"(","length":)" + std::to_string(payload.size()) + "}\n" +
         payload + "\n";
}

TEST(Sentry, WeighsBySameThreadGapsAndLabelsTheTransactionsSpan) {
  const Profile profile = ReadBytes(kV1);
  EXPECT_THAT(TypeNames(profile), ElementsAre("samples/count", "wall/nanoseconds"));
  EXPECT_THAT(
      SampleLines(profile),
      ElementsAre(
          "root;leaf 1 30 {active thread=true, thread id=1, thread name=main, transaction id=aa, "
          "transaction=GET} @1500000010",
          " 1 0 {active thread=false, thread id=2, transaction id=aa, transaction=GET} @1500000020",
          "root;leaf 1 0 {thread id=1, thread name=main} @1500000040"));
  EXPECT_EQ(profile.segments[0].span.duration_ns, 40);
}

TEST(Sentry, ReadsStacksThatHoldTheirFrames) {
  const Profile profile =
      ReadBytes(Replaced(kV1, "[0,1]", R"({"frames":[{"instruction_addr":"0x1"}]})"));
  EXPECT_THAT(SampleLines(profile)[0], StartsWith("0x1 1 30"));
}

TEST(Sentry, KeepsAndCountsSamplesWithDanglingIndexes) {
  const Profile profile = ReadBytes(Replaced(kV1, "[[0,1],[]]", "[[0,9]]"));
  EXPECT_THAT(SampleLines(profile),
              ElementsAre(StartsWith("<missing>;leaf 1"), StartsWith("<missing> 1"),
                          StartsWith("<missing>;leaf 1")));
  EXPECT_EQ(profile.losses.size(), 2);
}

TEST(Sentry, JoinsTheChunksOfOneProfiler) {
  const std::string file = Envelope("profile_chunk", Chunk("b", "1700000000.010001")) +
                           Envelope("attachment", std::string("\0\n\1", 3)) +
                           Envelope("profile_chunk", Chunk("a", "1700000000.000001")) +
                           Envelope("profile_chunk", Chunk("a", "1700000000.000001")) +
                           Envelope("profile_chunk", Chunk("c", "1700000060")) +
                           Envelope("profile_chunk", Chunk("d", "5", "other"));
  const std::vector<Profile> records = ReadRecords(Content(file));
  ASSERT_EQ(records.size(), 2);
  EXPECT_THAT(SampleLines(records[0]),
              ElementsAre("root;leaf 1 10000000 {thread id=1} @1700000000000001000",
                          "root;leaf 1 0 {thread id=1} @1700000000010001000",
                          "root;leaf 1 0 {thread id=1} @1700000060000000000"));
  EXPECT_THAT(LossLines(records[0]),
              ElementsAre(HasSubstr("chunk_id"),
                          HasSubstr("5998 samples would have fitted between chunks")));
}

TEST(Sentry, LabelsChunksFromSpansInAnotherEnvelope) {
  const auto span = [](const std::string& fields, const std::string& profiler) {
    return "{" + fields +
           R"(,"start_timestamp":1,"end_timestamp":3,"attributes":{"thread.id":{"value":"1"},"sentry.profiler_id":{"value":")" +
           profiler + "\"}}}";
  };
  const std::string spans = R"({"items":[)" +
                            span(R"("name":"job","span_id":"0a","is_segment":true)", "p") + "," +
                            span(R"("name":"query","span_id":"0b")", "") + "," +
                            span(R"("name":"foreign","is_segment":true)", "other") + "]}";
  EXPECT_THAT(
      SampleLines(ReadBytes(Envelope("span", spans) + Envelope("profile_chunk", Chunk("a", "2")))),
      ElementsAre("root;leaf 1 0 {active thread=true, local root span id=0a, span id=0b, span "
                  "name=query, thread id=1, transaction=job} @2000000000"));
}

TEST(Sentry, LabelsChunksFromTransactionItems) {
  const std::string file =
      "{}\n{\"type\":\"transaction\"}\n"
      R"({"transaction":"job","start_timestamp":"1970-01-01T00:00:01Z","timestamp":3,)"
      R"("contexts":{"profile":{"profiler_id":"p"},"trace":{"data":{"thread.id":"9"}}}})"
      "\n{\"type\":\"profile_chunk\"}\n" +
      Chunk("a", "2");
  EXPECT_THAT(SampleLines(ReadBytes(file)),
              ElementsAre(HasSubstr("{active thread=false, thread id=1, transaction=job}")));
}

TEST(Sentry, RefusesDamage) {
  const std::string envelope = Envelope("profile", kV1);
  EXPECT_THAT(ReadError(envelope.substr(0, envelope.size() - 5)),
              HasSubstr("sentry: line 2: cut short"));
  EXPECT_THAT(ReadError(envelope + Replaced(envelope, "type", "tupe")), HasSubstr("line 5"));
  EXPECT_THAT(ReadError(Replaced(kV1, R"("thread_id":"2",)", "")),
              HasSubstr("$.profile.samples[1]"));
  EXPECT_THAT(ReadError(Replaced(kV1, "01-01", "02-30")), HasSubstr("RFC 3339"));
  EXPECT_THAT(ReadError(R"({"chunk_id":"a","platform":"android","profile":{"methods":[]}})"),
              HasSubstr("Android method trace"));
}

}  // namespace
}  // namespace stackproof
