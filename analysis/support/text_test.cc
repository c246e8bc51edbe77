#include "analysis/support/text.h"

#include <gmock/gmock.h>

#include "analysis/support/json_tree.h"
#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using testing::HasSubstr;

TEST(Text, SpoilsWhatALogOrXmlWouldObey) {
  EXPECT_EQ(Printable(" ::error::x ##[group] a::b"), R"( \x3a:error::x ##\x5bgroup] a::b)");
  EXPECT_EQ(Printable("é\n\xC2\x85\xEF\xBF\xBF"), R"(é\x0a\xc2\x85\xef\xbf\xbf)");
}

TEST(Text, OrdersNumbersByValue) {
  std::vector<std::string> names = {"p10", "p2.1", "p02", "p", "p2", "o99"};
  std::ranges::sort(names, NaturalLess);
  EXPECT_THAT(names, testing::ElementsAre("o99", "p", "p02", "p2", "p2.1", "p10"));
}

TEST(Text, NamesACommentOrATrailingCommaInJson) {
  const auto error = [](const char* json) { return ErrorOf([&] { ParseJsonTree(json); }); };
  for (const char* json :
       {"// a\n{}", "{} /* a */", "[1, # a\n 2]", "{\"a\": 1 // b\n}", "[1/* a */]"}) {
    EXPECT_THAT(error(json), HasSubstr("JSON has no comments")) << json;
  }
  for (const char* json : {"[1,]", "{\"a\": 1,\r\n}"})
    EXPECT_THAT(error(json), HasSubstr("trailing comma")) << json;
}

}  // namespace
}  // namespace stackproof
