#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "analysis/testing/conversions.h"

namespace stackproof {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

json V1() {
  return R"({"version": "1", "platform": "python", "release": "r",
    "event_id": "aa11aa11aa11aa11aa11aa11aa11aa11", "timestamp": "2024-05-06T07:08:09.5Z",
    "device": {"architecture": "x86_64"}, "os": {"name": "Linux", "version": "6"},
    "transaction": {"id": "bb22bb22bb22bb22bb22bb22bb22bb22", "name": "t",
                    "trace_id": "cc33cc33cc33cc33cc33cc33cc33cc33"},
    "profile": {"frames": [{"function": "a"}], "stacks": [[0], []], "samples": [
      {"stack_id": 0, "thread_id": "1", "elapsed_since_start_ns": "10000000"},
      {"stack_id": 0, "thread_id": 1, "elapsed_since_start_ns": 20000000},
      {"stack_id": 0, "thread_id": "1", "elapsed_since_start_ns": "30000000"}]}})"_json;
}

json V2(double start = 1715000000) {
  json chunk = R"({"version": "2", "platform": "python", "release": "r",
    "chunk_id": "aa11aa11aa11aa11aa11aa11aa11aa11", "client_sdk": {"name": "n", "version": "1"},
    "profiler_id": "bb22bb22bb22bb22bb22bb22bb22bb22",
    "profile": {"frames": [{"function": "a"}], "stacks": [[0], []], "samples": []}})"_json;
  for (const double offset : {0.0, 0.5, 1.0}) {
    chunk["profile"]["samples"].push_back(
        {{"stack_id", 0}, {"thread_id", "0x1"}, {"timestamp", start + offset}});
  }
  return chunk;
}

std::vector<std::string> With(json payload, const std::string& pointer, const json& value) {
  payload[json::json_pointer(pointer)] = value;
  return FindingsOf(payload.dump());
}

auto Rejected(const std::string& reason, const std::string& detail = "") {
  return Contains(
      AllOf(StartsWith("error: Relay would reject it as " + reason), HasSubstr(detail)));
}

TEST(ValidateSentry, SoundPayloadsHaveNoFindings) {
  EXPECT_THAT(FindingsOf(V1().dump()), IsEmpty());
  EXPECT_THAT(FindingsOf(V2().dump()), IsEmpty());
}

TEST(ValidateSentry, V1Metadata) {
  EXPECT_THAT(With(V1(), "/os/name", nullptr), Rejected("InvalidJson", R"("os.name" is missing)"));
  EXPECT_THAT(With(V1(), "/event_id", "7"), Rejected("InvalidJson", "not a UUID"));
  EXPECT_THAT(With(V1(), "/version", 1), Rejected("PlatformNotSupported"));
  EXPECT_THAT(With(V1(), "/platform", "cocoa"), Rejected("MissingProfileMetadata", "5 times"));
  EXPECT_THAT(With(V1(), "/transaction", nullptr), Rejected("NoTransactionAssociated"));
  EXPECT_THAT(With(V1(), "/transaction/name", ""), Rejected("InvalidTransactionMetadata"));
  EXPECT_THAT(With(V1(), "/transaction/id", std::string(32, '0')),
              Rejected("InvalidTransactionMetadata"));
  EXPECT_THAT(With(V1(), "/measurements/m/unit", "furlong"), Rejected("InvalidJson", "unit"));
  EXPECT_THAT(With(V1(), "/measurements/m", {{"unit", "byte"}, {"values", {{{"value", "x"}}}}}),
              Rejected("InvalidJson", "value"));
}

TEST(ValidateSentry, V1Drops) {
  EXPECT_THAT(With(V1(), "/transaction/relative_end_ns", 20000000),
              ElementsAre("warning: Relay would drop a sample outside the transaction (sample 2, "
                          "thread 1)"));
  EXPECT_THAT(With(V1(), "/profile/samples/0/stack_id", 1),
              ElementsAre(HasSubstr("an idle sample")));
  EXPECT_THAT(With(V1(), "/profile/samples/1/stack_id", 1), IsEmpty());
  EXPECT_THAT(With(V1(), "/profile/samples/1/thread_id", 2), ElementsAre(HasSubstr("only sample")));
  EXPECT_THAT(With(V1(), "/transaction/relative_end_ns", 10000000), Rejected("NotEnoughSamples"));
}

TEST(ValidateSentry, DanglingIndexes) {
  EXPECT_THAT(With(V1(), "/profile/samples/1/stack_id", 9),
              Rejected("MalformedSamples", "sample 1"));
  EXPECT_THAT(With(V2(), "/profile/stacks/1/0", 1), Rejected("MalformedStacks", "stack 1"));
  // At a thread's edge Relay drops the sample before it looks at its stack.
  EXPECT_THAT(With(V1(), "/profile/samples/0/stack_id", 9),
              Contains(StartsWith("error: a stack_id is not in")));
}

TEST(ValidateSentry, Durations) {
  EXPECT_THAT(With(V1(), "/profile/samples/2/elapsed_since_start_ns", 30'000'000'000), IsEmpty());
  EXPECT_THAT(With(V1(), "/profile/samples/2/elapsed_since_start_ns", 30'000'000'001),
              Rejected("DurationIsTooLong"));
  EXPECT_THAT(With(V2(), "/profile/samples/0/timestamp", 1715000066.5), IsEmpty());
  EXPECT_THAT(With(V2(), "/profile/samples/0/timestamp", 1715000067),
              Rejected("DurationIsTooLong"));
}

TEST(ValidateSentry, V2) {
  EXPECT_THAT(With(V2(), "/client_sdk", nullptr), Rejected("InvalidJson", "client_sdk.name"));
  EXPECT_THAT(With(V2(), "/profile/samples/0/thread_id", 1),
              Rejected("InvalidJson", "not a string"));
  EXPECT_THAT(With(V2(), "/profile/samples/0/thread_id", "2"),
              ElementsAre(StartsWith("warning: Relay would drop a sample of a thread")));
}

TEST(ValidateSentry, ShapesThatRelayCannotParse) {
  for (const json& payload : {V1(), V2()}) {
    const json image = {{"type", "elf"}, {"image_addr", "0x10"}};
    EXPECT_THAT(With(payload, "/debug_meta/images/0", image), Rejected("InvalidJson", "image 0"));
    EXPECT_THAT(With(payload, "/debug_meta/images/0/type", "symbolic"), IsEmpty());
    EXPECT_THAT(With(payload, "/debug_meta", json::object()), Rejected("InvalidJson", "images"));
    EXPECT_THAT(With(payload, "/profile/thread_metadata/t/priority", -1),
                Rejected("InvalidJson", "priority"));
    EXPECT_THAT(With(payload, "/profile/frames/0/name", "a"), Rejected("InvalidJson", "twice"));
    EXPECT_THAT(With(payload, "/client_sdk", {{"name", "n"}}), Rejected("InvalidJson", "version"));
  }
  EXPECT_THAT(With(V1(), "/runtime/name", "n"), Rejected("InvalidJson", "runtime.version"));
}

TEST(ValidateSentry, EachVersionRefusesNullForOtherKeys) {
  for (const char* key : {"/profile/thread_metadata", "/measurements", "/debug_meta"}) {
    EXPECT_THAT(With(V1(), key, nullptr), IsEmpty());
    EXPECT_THAT(With(V2(), key, nullptr), Rejected("InvalidJson", "is null"));
  }
  for (const char* key : {"/environment", "/transaction/active_thread_id"})
    EXPECT_THAT(With(V1(), key, nullptr), Rejected("InvalidJson", "is null"));
  EXPECT_THAT(With(V2(), "/environment", nullptr), IsEmpty());
}

TEST(ValidateSentry, AnEnvelopeHoldsOneChunk) {
  json next = V2(1715000001.01);
  next["chunk_id"] = std::string(32, 'd');
  const std::string item = "{\"type\":\"profile_chunk\"}\n";
  const std::string first = "{}\n" + item + V2().dump() + "\n";
  EXPECT_THAT(FindingsOf(first + "{}\n" + item + next.dump()), IsEmpty());
  EXPECT_THAT(FindingsOf(first + item + next.dump()),
              ElementsAre(HasSubstr("one profile or chunk")));
}

TEST(ValidateSentry, AnItemMustHoldItsOwnVersion) {
  EXPECT_THAT(FindingsOf("{}\n{\"type\":\"profile\"}\n" + V2().dump()),
              Rejected("PlatformNotSupported", "profile at line 3"));
}

TEST(ValidateSentry, ChunksAreASeriesAndTransactionsAreNot) {
  EXPECT_THAT(FindingsOf({{"a", V2().dump()}, {"b", V2(1715000004).dump()}}),
              ElementsAre(StartsWith("b: warning: there is a gap")));
  json later = V1();
  later["timestamp"] = "2024-05-06T08:00:00Z";
  EXPECT_THAT(FindingsOf({{"a", V1().dump()}, {"b", later.dump()}}), IsEmpty());
}

}  // namespace
}  // namespace stackproof
