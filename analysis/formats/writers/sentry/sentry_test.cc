#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "analysis/profile/summary.h"
#include "analysis/testing/conversions.h"

namespace stackproof {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr int64_t kMilli = 1'000'000;

Profile GoLike(std::vector<TestSample> samples) {
  return MakeProfile(
      {std::move(samples), {{"samples", "count"}, {"cpu", "nanoseconds"}}, 10, kTestDate});
}

// A v1 profile with a sample every 10 ms, from 10 to 60 ms.
Profile WithTransactions(const json& transactions) {
  json file = R"({"version": "1", "event_id": "41fed0925670468bb0457f61a74688ec",
      "timestamp": "2023-11-14T22:13:20Z", "profile": {"frames": [{"function": "a"},
      {"function": "b"}], "stacks": [[0], [1]], "samples": []}})"_json;
  for (int i = 1; i <= 6; ++i) {
    file["profile"]["samples"].push_back({{"stack_id", i <= 3 ? 0 : 1},
                                          {"thread_id", "5"},
                                          {"elapsed_since_start_ns", kMilli * 10 * i}});
  }
  file["transactions"] = transactions;
  return ReadBytes(file.dump());
}

json Transaction(const std::string& name, char digit, int64_t from_ms, int64_t to_ms) {
  return {{"name", name},
          {"id", std::string(32, digit)},
          {"trace_id", "f" + std::string(31, digit)},
          {"active_thread_id", "5"},
          {"relative_start_ns", from_ms * kMilli},
          {"relative_end_ns", to_ms * kMilli}};
}

Conversion Split(const Profile& profile) {
  return Convert({profile}, {.target = "sentry", .split_transactions = true});
}

TEST(SentryWriter, WritesEachEventWithSharedFramesAndStacks) {
  const std::string bytes =
      BytesAs("sentry", GoLike({{"main;a", {2, 20 * kMilli}}, {"main;b", {1, 10 * kMilli}}}));
  EXPECT_EQ(json::parse(bytes)["profile"], R"({
      "frames": [{"function": "a"}, {"function": "main"}, {"function": "b"}],
      "stacks": [[0, 1], [2, 1]], "thread_metadata": {},
      "samples": [{"stack_id": 0, "thread_id": "1", "timestamp": 1700000000.00},
                  {"stack_id": 0, "thread_id": "1", "timestamp": 1700000000.01},
                  {"stack_id": 1, "thread_id": "1", "timestamp": 1700000000.02}]})"_json);
  EXPECT_THAT(FindingsOf(bytes), IsEmpty());
}

TEST(SentryWriter, TimeWithoutACountBecomesEventsInProportion) {
  const Profile profile = MakeProfile({{{"a", {30 * kMilli}}, {"b", {10 * kMilli}}}});
  EXPECT_THAT(
      SampleLines(ReadBytes(BytesAs("sentry", profile))),
      ElementsAre(StartsWith("a 1"), StartsWith("a 1"), StartsWith("a 1"), StartsWith("b 1")));
}

TEST(SentryWriter, ALongProfileBecomesChunksThatRelayTakes) {
  const Conversion conversion = ConvertTo("sentry", GoLike({{"main", {200, 200'000 * kMilli}}}));
  EXPECT_THAT(conversion.notes, Contains(HasSubstr("4 envelopes")));
  EXPECT_EQ(Summarize(ReadBytes(conversion.files[0].bytes), TypeId{0}).total, 200);
  EXPECT_THAT(FindingsOf(conversion.files[0].bytes), testing::Each(StartsWith("warning")));
}

TEST(SentryWriter, EachChunkCanHaveAFileOfItsOwn) {
  const Conversion conversion = Convert({GoLike({{"main", {200, 200'000 * kMilli}}})},
                                        {.target = "sentry", .split_chunks = true});
  ASSERT_EQ(conversion.files.size(), 4);
  Sum samples = 0;
  for (const OutputFile& file : conversion.files) {
    EXPECT_THAT(FindingsOf(file.bytes), IsEmpty());
    samples += Summarize(ReadBytes(file.bytes), TypeId{0}).total;
  }
  EXPECT_EQ(samples, 200);
}

TEST(SentryWriter, KeepsAThreadsLastSampleWhichLastsNoTime) {
  const Profile profile = WithTransactions(json::array());
  EXPECT_EQ(SampleLines(ReadBytes(BytesAs("sentry", profile))), SampleLines(profile));
}

TEST(SentryWriter, RefusesWhatIsNoRunningThread) {
  const Profile heap = MakeProfile({{{"main", {4096}}}, {{"inuse_space", "bytes"}}});
  EXPECT_THAT(ErrorOf([&] { BytesAs("sentry", heap); }), HasSubstr("not inuse_space (bytes)"));
  EXPECT_THAT(ErrorOf([] { BytesAs("sentry", GoLike({{"main", {1, kMilli}}})); }),
              HasSubstr("two samples"));
  EXPECT_THAT(ErrorOf([] { BytesAs("sentry", GoLike({{"main", {1'000'000'000, kMilli}}})); }),
              HasSubstr("over 1000000"));
}

TEST(SentryWriter, SplitGivesEachTransactionItsOwnIdAndSamples) {
  const Conversion conversion = Split(WithTransactions(
      json::array({Transaction("one", '1', 5, 25), Transaction("two", '2', 35, 65)})));
  ASSERT_EQ(conversion.files.size(), 2);
  const json one = json::parse(conversion.files[0].bytes);
  const json two = json::parse(conversion.files[1].bytes);
  EXPECT_NE(one["event_id"], two["event_id"]);
  EXPECT_EQ(one["timestamp"], "2023-11-14T22:13:20.010000000Z");
  EXPECT_EQ(one["transaction"]["name"], "one");
  EXPECT_EQ(one["profile"]["samples"].size(), 2);
  EXPECT_EQ(two["transaction"]["id"], std::string(32, '2'));
  EXPECT_EQ(two["profile"]["samples"].size(), 3);
  EXPECT_EQ(two["profile"]["frames"], R"([{"function": "b"}])"_json);
  EXPECT_THAT(conversion.notes, Contains("left out because they are in no transaction: 1 sample"));
  EXPECT_THAT(FindingsOf(conversion.files), IsEmpty());
}

TEST(SentryWriter, SplitPairsTheNamesAndIdsOfNestedTransactions) {
  const Conversion conversion = Split(WithTransactions(
      json::array({Transaction("outer", '1', 5, 65), Transaction("inner", '2', 15, 35)})));
  ASSERT_EQ(conversion.files.size(), 2);
  const json inner = json::parse(conversion.files[0].bytes);
  EXPECT_EQ(inner["transaction"]["name"], "inner");
  EXPECT_EQ(inner["transaction"]["trace_id"], "f" + std::string(31, '2'));
  EXPECT_EQ(inner["profile"]["samples"].size(), 2);
  EXPECT_EQ(json::parse(conversion.files[1].bytes)["profile"]["samples"].size(), 6);
}

TEST(SentryWriter, SplitDoesNotGuessWhichIdHasWhichName) {
  const Profile profile =
      WithTransactions(json::array({Transaction("x", '2', 5, 65), Transaction("y", '1', 5, 65)}));
  EXPECT_THAT(ErrorOf([&] { Split(profile); }), HasSubstr("cannot be told apart"));
}

TEST(SentryWriter, SplitTakesDatadogsRootSpansAsTransactions) {
  const Conversion conversion = Split(GoLike(
      {{"main", {2, 20 * kMilli}, {{"local root span id", "255"}, {"trace endpoint", "GET /"}}}}));
  const json transaction = json::parse(conversion.files.at(0).bytes)["transaction"];
  EXPECT_EQ(transaction["name"], "GET /");
  EXPECT_EQ(transaction["segment_id"], "00000000000000ff");
  EXPECT_THAT(ErrorOf([] { Split(GoLike({{"main", {2, kMilli}}})); }),
              HasSubstr("no sample is in a transaction"));
}

}  // namespace
}  // namespace stackproof
