#include "analysis/formats/readers/common/json.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Long enough to be read in several runs.
constexpr int kMany = 20'000;

std::string Items(int count, std::string_view last = "") {
  std::string items;
  for (int i = 0; i < count; ++i)
    items += fmt::format(R"({}{{"n":{},"s":["],[\"{{"]}})", i == 0 ? "" : ",", i);
  return items.append(last);
}

TEST(JsonDocument, ScalesADateWithoutLosingItsFraction) {
  const JsonDocument document("[1766000000.25, 1766000000000.125, -1.5]");
  EXPECT_EQ(document.root().At(0).Scaled(1'000'000'000), 1'766'000'000'250'000'000);
  EXPECT_EQ(document.root().At(1).Scaled(1'000'000), 1'766'000'000'000'125'000);
  EXPECT_EQ(document.root().At(2).Scaled(1), -2);
}

TEST(JsonDocument, AListReadsTheSameAtAnyLength) {
  for (const int count : {0, 1, 9, 100, kMany}) {
    const std::string text =
        fmt::format(R"({{"a":[[0],[{0}],[7],[{0}]],"b":[{0}],"c":[0]}})", Items(count));
    const JsonDocument document(text);
    const JsonValue root = document.root();
    for (const JsonValue& list : {root["a"].At(1), root["a"].At(3), root["b"]}) {
      ASSERT_EQ(list.size(), count);
      int next = 0;
      list.ForEach([&](const JsonValue& item) { EXPECT_EQ(item["n"].Integer(), next++); });
      EXPECT_EQ(next, count);
      EXPECT_EQ(list.Items().size(), count);
      for (int i = count - 1; i >= 0; i -= 7) EXPECT_EQ(list.At(i)["n"].Integer(), i);
      EXPECT_FALSE(list.At(count));
    }
    EXPECT_EQ(root["a"].At(2).At(0).Integer(), 7);
    EXPECT_EQ(root["c"].size(), 1);
  }
}

TEST(JsonDocument, NamesThePathOfAnItemInALongList) {
  const std::string text = fmt::format(R"({{"a":[1,[{}]]}})", Items(kMany, R"(,{"n":"x"})"));
  const JsonDocument document(text);
  const JsonValue list = document.root()["a"].At(1);
  const std::string expected = "$.a[1][20000].n: expected a number, found string";
  EXPECT_EQ(ErrorOf([&] { list.ForEach([](const JsonValue& item) { item["n"].Number(); }); }),
            expected);
  EXPECT_EQ(ErrorOf([&] { list.At(kMany)["n"].Number(); }), expected);
}

TEST(JsonDocument, RefusesDamageInAListThatNobodyReads) {
  const std::string gap(100'000, ' ');
  for (const std::string& last : {std::string(",tru"), std::string(" 1"), fmt::format("{},", gap),
                                  fmt::format("{0},{0},1", gap)}) {
    const std::string text = fmt::format("{{\n\"unread\":[{}]}}", Items(kMany, last));
    EXPECT_THAT(ErrorOf([&] { const JsonDocument document(text, 4); }),
                StartsWith("line 5, column "));
  }
}

TEST(JsonDocument, ReadsIntegersBeyond64BitsAsFractions) {
  const std::string text =
      R"([18446744073709552000, -9223372036854776000,"1", 1e30,18446744073709551615])";
  const JsonDocument document(text);
  EXPECT_EQ(document.root().At(0).Number(), 0x1p64);
  EXPECT_EQ(document.root().At(1).Number(), -0x1p63);
  EXPECT_EQ(document.root().At(4).Id(), "18446744073709551615");
}

TEST(JsonDocument, TheLastOfTwoKeysWinsUnlessAListWouldBeLost) {
  std::string others;
  for (int i = 0; i < 100; ++i) others += fmt::format(R"("k{}":0,)", i);
  for (const std::string& between : {std::string(), others}) {
    const std::string text = fmt::format(R"({{"a":[],{}"a":2}})", between);
    EXPECT_EQ(JsonDocument(text).root()["a"].Integer(), 2);
  }
  for (const std::string& text : {fmt::format(R"({{"a":[{}],"a":[]}})", Items(kMany)),
                                  fmt::format("[{}]", Items(kMany, R"(,{"a":[1],"b":1,"a":2})"))})
    EXPECT_THAT(ErrorOf([&] { const JsonDocument document(text); }),
                HasSubstr("the list \"a\" is given twice"));
}

TEST(JsonDocument, NamesTheFirstRepeatedListInALongList) {
  const std::string text = fmt::format("[{0},{0}]", Items(kMany, R"(,{"a":[1],"a":2})"));
  EXPECT_EQ(ErrorOf([&] { const JsonDocument document(text); }),
            "$[20000]: the list \"a\" is given twice");
}

}  // namespace
}  // namespace stackproof
