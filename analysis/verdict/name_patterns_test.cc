#include "analysis/verdict/name_patterns.h"

#include <gmock/gmock.h>

#include <random>

#include "analysis/profile/builder.h"
#include "analysis/support/regex.h"
#include "analysis/verdict/stack_search.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::Optional;

TEST(NamePatterns, AreThePartsThatMayLieInAMiddleName) {
  EXPECT_THAT(NamePatternsOf(R"(main;.*route_3;.*call_\d+$)"),
              Optional(ElementsAre("main", "route_3")));
  EXPECT_THAT(NamePatternsOf("(^|;)mix;(churn|keep)(;|$)"),
              Optional(ElementsAre("mix", "(churn|keep)")));
  EXPECT_THAT(NamePatternsOf(".*net.Dial.*|;a[^;]*;(.*;)?é"),
              Optional(ElementsAre("net", "Dial", "a[^;]*", "é")));
  EXPECT_THAT(NamePatternsOf("^main;.+;leaf$"), Optional(ElementsAre()));
}

TEST(NamePatterns, AreUnknownIfARegexMayCountNamesOrHasFlags) {
  for (const char* regex : {"a.*;.*;.*b", "a;.b", "a(;[^;]+){3}", "a;.{9}", "a.+.+b", R"(a\S+b)",
                            "(?i)main", R"(a\x3bb)", R"(\Qa.*\E)", "a[^]b]c", "a[[:punct:]]b"}) {
    EXPECT_EQ(NamePatternsOf(regex), std::nullopt) << regex;
  }
}

template <typename Item, size_t Size>
const Item& OneOf(const std::array<Item, Size>& items, std::mt19937& random) {
  return items[random() % Size];
}

// Most names have no letter of any regex below, so that they come in rows.
Profile RandomStacks(std::mt19937& random) {
  constexpr auto kUsual = std::to_array<std::string_view>({"x", "yy", "x-y", "ж", "-"});
  constexpr auto kRare = std::to_array<std::string_view>(
      {"a", "b", "ab", "xa", "bx", "A", "a7", "é", "É", "a.b", "a;b", "x;y", ";", "x\ny", ""});
  ProfileBuilder builder;
  const FrameId bare = builder.AddFrame({.address = 1, .naming = Naming::kNone});
  while (builder.tables().stacks.size() < 2 * kLeastStacksToShorten) {
    std::vector<FrameId> frames(random() % 10, bare);
    for (FrameId& frame : frames) {
      const auto kind = random() % 12;
      if (kind > 0) frame = builder.Frame(kind < 5 ? OneOf(kRare, random) : OneOf(kUsual, random));
    }
    builder.Stack(frames);
  }
  return std::move(builder).Finish();
}

std::string RandomRegex(std::mt19937& random) {
  constexpr auto kUsual = std::to_array<std::string_view>(
      {"a", "b", ";", ";", ".*", ".*", ".+", ".", "^", "$", "(^|;)", "(;|$)", "(.*;)?"});
  constexpr auto kRare = std::to_array<std::string_view>(
      {"x",     "é",     "ж",      "|",    "a?",    "b+",    "(a|b)", "(?:ab)*", "(^a|b$)",
       "[ab]",  "[^;]",  "[^;]*",  "[^a]", "[^]a]", "[:-<]", "[a;]+", "\\d",     "\\w+",
       "\\W",   "\\S",   "\\s",    "\\b",  "\\B",   "\\.",   "\\;",   "\\x3b",   "\\n",
       "(?i)",  "(?s)",  "(?m)",   ";?",   "^?",    "$?",    ".*?",   ".{3}",    "a{2}",
       "(a;b)", "(;x)+", "(;.*)?", "\\pL", "\\z",   "y",     "-",     "\\Q;\\E", "[[:punct:]]"});
  std::string regex;
  for (auto left = 1 + random() % 6; left > 0; --left)
    regex += random() % 4 == 0 ? OneOf(kRare, random) : OneOf(kUsual, random);
  return regex;
}

TEST(SearchStacks, FindsWhatASearchOfEachWholeStackFinds) {
  std::mt19937 random(1);
  const Profile profile = RandomStacks(random);
  std::vector<std::string> texts;
  texts.reserve(profile.stacks.size());
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) texts.push_back(profile.Folded(StackId{i}));
  int shortened = 0;
  for (int round = 0; round < 5'000; ++round) {
    StacksByRegex found = {{RandomRegex(random), {}}};
    if (!NamePatternsOf(found.begin()->first)) continue;
    ++shortened;
    if (round % 10 == 0) found[RandomRegex(random)];
    SearchStacks(profile, found);
    found.erase("");
    for (const auto& [pattern, stacks] : found) {
      const Regex regex(pattern);
      std::vector<char> is_found(texts.size());
      for (const StackId stack : stacks) is_found[Index(stack)] = 1;
      for (size_t i = 0; i < texts.size(); ++i)
        ASSERT_EQ(is_found[i] != 0, regex.FoundIn(texts[i])) << pattern << " in " << texts[i];
    }
  }
  EXPECT_GT(shortened, 1'000) << "too few regexes let a stack be shortened";
}

}  // namespace
}  // namespace stackproof
