#include "analysis/expectation/lint.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/expectation/parser.h"
#include "analysis/testing/runs.h"

namespace stackproof {
namespace {

using testing::HasSubstr;

std::string Findings(std::string_view entries, std::string_view block_keys = "") {
  std::string text;
  for (const Warning& finding : Lint(ParseExpectation(Expecting(entries, block_keys)))) {
    text += fmt::format("{} [{}]\n", finding.message, finding.kind.name());
  }
  return text;
}

TEST(Lint, NamesMarginsThatReachZero) {
  for (const char* entry : {
           R"({RE: "a", "percent": 5, "error_margin": 5})",
           R"({RE: "a", "percent": 0.5, "error_margin": 0.5})",
           R"({RE: "a", "value": 10, "error_margin": 100})",
           R"({RE: "a", "value": {"truth": "t"}, "error_margin": 100})",
           R"({RE: "a", "percent": 66, "error_margin": 100})",
           R"({RE: "a", "percent": 50, "error_margin": 50})",
       }) {
    EXPECT_THAT(Findings(entry), HasSubstr("[margin_reaches_zero]")) << entry;
  }
  EXPECT_THAT(Findings(R"({RE: "a", "percent": 4})", R"("error-margin": 12,)"),
              HasSubstr(R"("min_percent": 2, or write "max_percent": 16)"));
  EXPECT_THAT(Findings(R"({RE: "a"})", R"("value-matching-sum": 5, "error-margin": 100,)"),
              HasSubstr("the sum passes even when its stacks are nearly absent"));
}

TEST(Lint, NamesEntriesThatCanNeverFail) {
  for (const char* entry : {
           R"({RE: "a", "max_percent": 100})",
           R"({RE: "a", "min_value": 0})",
           R"({RE: "a", "distinct": {"label": "k", "min": 0}})",
           R"({RE: "main^a", "present": false})",
       }) {
    EXPECT_THAT(Findings(entry), HasSubstr("[cannot_fail]")) << entry;
  }
  for (const char* entry :
       {R"({RE: ".*", "percent": 100})", R"({RE: "a", "of": {RE: "a"}, "min_percent": 100})"})
    EXPECT_THAT(Findings(entry), HasSubstr("[whole_share]")) << entry;
}

TEST(Lint, NamesEntriesThatCanNeverHold) {
  for (
      const char* entries : {
          R"({RE: "a", "percent": 120, "error_margin": 5})",
          R"({RE: "a", "percent": 50, "max_percent": 40})",
          R"({RE: "a", "value": 5, "present": false})",
          R"({RE: "", "percent": 50})",
          R"({RE: ";a$", "of": {RE: ";b$"}, "present": true})",
          R"({RE: "a", "value": 1, "labels": [{"key": "k", "values": ["1"]}, {"key": "k", "present": false}]})",
          R"({RE: "a", "percent": 20}, {RE: "a", "percent": 30})",
          R"({RE: "a", "present": true}, {RE: "a", "present": false})",
          R"({RE: ";a$", "percent": 70}]}, {"profile-type": "cpu-time", "stack-content": [{RE: ";b$", "percent": 70})",
          R"({RE: ";a$", "percent": 60}, {RE: ";b$", "percent": 66, "error_margin": 5})",
          R"({RE: "^x;", "percent": 40}, {RE: "^y;", "percent": 40}, {RE: "^z;", "min_percent": 21})",
          R"({RE: "", "percent": 60, "labels": [{"key": "k", "values": ["1"]}]},
              {RE: "", "percent": 60, "labels": [{"key": "k", "values_regex": "2"}]})",
      }) {
    EXPECT_THAT(Findings(entries), HasSubstr("can never pass")) << entries;
  }
  EXPECT_THAT(
      Findings(R"({RE: "a", "value": 1}, {RE: "b", "value": 1})", R"("value-matching-sum": 5,)"),
      HasSubstr("the sum can never pass"));
}

TEST(Lint, LeavesSoundEntriesAlone) {
  for (const char* entries : {
           R"({RE: "a", "percent": 6, "error_margin": 5})",
           R"({RE: "a", "percent": 0, "error_margin": 5})",
           R"({RE: "a", "value": 0})",
           R"({RE: "a", "max_percent": 5})",
           R"({RE: "a", "percent": 3, "error_margin": 5, "present": true})",
           R"({RE: "a", "percent": 3, "error_margin": 5, "value": 100})",
           R"({RE: "", "value": {"truth": "t"}, "error_margin": 10})",
           R"({RE: "Outer\\$Inner$", "present": true})",
           R"({RE: "a[$]b(c$)?e$f?", "present": true})",
           R"({RE: "b(c$)?e$f?", "present": true})",
           // These overlap, or may.
           R"({RE: "main", "percent": 90}, {RE: ";a$", "percent": 60})",
           R"({RE: "a$", "percent": 60}, {RE: ";aa$", "percent": 60})",
           R"({RE: "x|a$", "percent": 60}, {RE: "b$", "percent": 60})",
           R"({RE: "(?i)A$", "percent": 60}, {RE: "a$", "percent": 60})",
           R"({RE: "^xa?", "percent": 60}, {RE: "^xb", "percent": 60})",
           R"({RE: ";a$", "percent": 60}, {RE: ";b$", "percent": 60, "of": {RE: "t"}})",
           R"({RE: ";a$", "percent": 34, "error_margin": 1}, {RE: ";b$", "percent": 67})",
       }) {
    EXPECT_EQ(Findings(entries), "") << entries;
  }
}

TEST(Lint, NamesAControlCharacterAndAFileThatAssertsNothing) {
  EXPECT_THAT(Findings(R"({RE: "\bleak\b", "present": false})"), HasSubstr("control character"));
  EXPECT_EQ(Findings(R"({RE: "\\bleak\\b", "present": false})"), "");
  EXPECT_EQ(Lint(ParseExpectation(R"({"note": "x", "stacks": []})")).size(), 1);
}

}  // namespace
}  // namespace stackproof
