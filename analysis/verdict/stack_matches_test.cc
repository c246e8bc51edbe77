#include "analysis/verdict/stack_matches.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/set.h>

#include <random>

#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using testing::ElementsAre;

std::vector<std::string> Matching(const Profile& profile, const std::vector<std::string>& regexes) {
  Block block;
  for (const std::string& regex : regexes) block.entries.push_back({.selector = {.regex = regex}});
  const StackMatches matches(profile, std::array{&std::as_const(block)});
  std::vector<std::string> stacks;
  for (const StackId stack : matches[{.regex = regexes.front()}])
    stacks.push_back(profile.Folded(stack));
  return stacks;
}

TEST(StackMatches, AreRightWhenTheRegexesDoNotFitInOneAutomaton) {
  // Each \pL is over a thousand instructions.
  std::vector<std::string> regexes = {";a$"};
  for (int i = 0; i < 4; ++i) regexes.push_back(fmt::format(R"(\pL{{{}}})", 200 + i));
  RE2::Options options;
  options.set_log_errors(false);
  options.set_max_mem(kRegexSetBytes);
  RE2::Set set(options, RE2::UNANCHORED);
  for (const std::string& regex : regexes) set.Add(regex, nullptr);
  ASSERT_FALSE(set.Compile()) << "this test no longer exhausts the set's memory";

  const Profile profile = MakeProfile({.samples = {{"main;a", {1}}, {"main;b", {1}}}});
  EXPECT_THAT(Matching(profile, regexes), ElementsAre("main;a"));
}

TEST(StackMatches, AreRightWhenARegexHasMoreStatesThanFit) {
  // The automaton has to remember the last 41 letters, and random text visits a new state at each.
  std::mt19937 random(1);
  std::string noise(300'000, 'a');
  for (char& letter : noise) letter = "ab"[random() % 2];
  const std::string hit = noise + "a" + std::string(40, 'b') + "c";
  const std::string miss = noise + std::string(41, 'b') + "c";
  const Profile profile = MakeProfile({.samples = {{miss, {1}}, {hit, {1}}}});
  EXPECT_TRUE(Matching(profile, {"a[ab]{40}c"}) == std::vector{hit});
}

TEST(StackMatches, StayInOrderWhenThreadsShareTheStacks) {
  TestProfile spec;
  std::vector<std::string> wanted;
  for (int i = 0; i < 30'000; ++i) {
    spec.samples.push_back({fmt::format("main;f{}", i), {1}});
    if (i % 10 == 7) wanted.push_back(spec.samples.back().stack);
  }
  const Profile profile = MakeProfile(spec);
  EXPECT_EQ(Matching(profile, {"7$", "^main;f29999$"}), wanted);
  EXPECT_THAT(Matching(profile, {"^main;f29999$", "7$"}), ElementsAre("main;f29999"));
}

TEST(SearchCache, TellsApartStacksOfTheSameFrames) {
  SearchCache cache;
  const auto matching = [&](const std::string& first, const std::string& second) {
    const Profile profile = MakeProfile({.samples = {{"a;b", {1}}, {first, {1}}, {second, {1}}}});
    StacksByRegex by_regex = {{"b;a", {}}};
    cache.Search(profile, by_regex);
    std::vector<std::string> stacks;
    for (const StackId stack : by_regex.at("b;a")) stacks.push_back(profile.Folded(stack));
    return stacks;
  };
  EXPECT_THAT(matching("b;a", "a"), ElementsAre("b;a"));
  EXPECT_THAT(matching("b", "a;a"), ElementsAre());
  EXPECT_THAT(matching("b;a", "a"), ElementsAre("b;a"));
}

}  // namespace
}  // namespace stackproof
