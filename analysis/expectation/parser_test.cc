#include "analysis/expectation/parser.h"

#include <gmock/gmock.h>

#include "analysis/testing/runs.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

std::string Refusal(const std::string& text) {
  return ErrorOf([&] { ParseExpectation(text); });
}

auto Warns(const std::string& words) { return Field(&Warning::message, HasSubstr(words)); }

TEST(Parser, PlacesAnEntryAtItsRegex) {
  const Expectation parsed =
      ParseExpectation(Expecting("\n{RE: \"a\", \"percent\": 1},\n{\"value\": 2\n,\nRE: \"b\"}"));
  EXPECT_EQ(parsed.blocks[0].entries[0].place.Describe(), "line 2: stacks[0].stack-content[0]");
  EXPECT_EQ(parsed.blocks[0].entries[1].place.line, 5);
}

TEST(Parser, NamesThePlaceAndTheCause) {
  EXPECT_THAT(Refusal("{\n  \"stacks\": [\n  1 2"), HasSubstr("line 3, column 5: invalid JSON"));
  EXPECT_THAT(Refusal(Expecting(R"({RE: "a", "percent": "33"})")),
              HasSubstr(R"(stack-content[0].percent: must be a number, not the string "33")"));
  EXPECT_THAT(Refusal(Expecting(R"({RE: "(a", "percent": 1})")),
              HasSubstr(R"("(a" is not an RE2)"));
  EXPECT_THAT(Refusal(Expecting(R"({RE: "a", "min_value": 2, "max_value": 1})")),
              HasSubstr("min_value 2 is above max_value 1"));
  EXPECT_THAT(
      Refusal(Expecting(R"({RE: "a", "value": 1, "window": {"from_sec": 2, "to_sec": 2}})")),
      HasSubstr("to_sec must be later"));
  EXPECT_THAT(Refusal(" \n"), HasSubstr("empty"));
  EXPECT_THAT(Refusal(std::string(100'000, '[')), HasSubstr("limit"));
  EXPECT_THAT(Refusal(std::string(R"({"stacks": [], "note": "n"})") + '\0' + "x"),
              HasSubstr("NUL"));
}

TEST(Parser, PointsAtTheMisspellingBehindAnError) {
  EXPECT_THAT(Refusal(Expecting(R"({RE: "a", "percnt": 5})")),
              AllOf(HasSubstr("asserts nothing"), HasSubstr("did you mean \"percent\"")));
}

TEST(Parser, ReadsKeysAsGoDoesButWarns) {
  const Expectation parsed =
      ParseExpectation(Expecting(R"({RE: "a", "Percent": 5, "value": 1, "value": 2})"));
  const Entry& entry = parsed.blocks[0].entries[0];
  EXPECT_EQ(std::get<ShareNear>(entry.assertions.at(0)).percent.number, 5);
  EXPECT_EQ(std::get<ValueNear>(entry.assertions.at(1)).value.number, 2);
  EXPECT_THAT(parsed.warnings, ElementsAre(Warns("is read as \"percent\""), Warns("given twice")));
}

TEST(Parser, TakesTheNullsOfProfCorrectnessCaptures) {
  const Expectation parsed = ParseExpectation(
      Expecting(R"({RE: "a", "value": 1, "percent": null, "error_margin": null, "labels": null})",
                R"("value-matching-sum": null, "pprof-regex": "",)"));
  EXPECT_THAT(parsed.blocks[0].assertions, IsEmpty());
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(Parser, ReadsUtf16InEitherByteOrder) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : std::string("{\"stacks\": [],\r\n\"note\": \"n\"}")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  EXPECT_EQ(ParseExpectation(little).note, "n");
  EXPECT_EQ(ParseExpectation(big).note, "n");
  EXPECT_THAT(Refusal(little + "x"), HasSubstr("invalid UTF-16"));
}

}  // namespace
}  // namespace stackproof
