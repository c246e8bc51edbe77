#include <fmt/format.h>

#include <map>
#include <random>

#include "analysis/support/regex.h"
#include "analysis/support/text.h"
#include "analysis/testing/verdict_matchers.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Not;

using Stacks = std::map<std::string, int64_t>;

// What callgrind would write of a program with these true stacks.
std::string CallGraphOf(const Stacks& stacks) {
  std::string text = "events: Ir\n";
  for (const auto& [stack, cost] : stacks) {
    const std::vector<std::string_view> frames = Split(stack, ';');
    for (size_t i = 0; i + 1 < frames.size(); ++i)
      text += fmt::format("fn={}\ncfn={}\ncalls=1 1\n1 {}\n", frames[i], frames[i + 1], cost);
    text += fmt::format("fn={}\n1 {}\n", frames.back(), cost);
  }
  return text;
}

TestVerdict Judge(const Stacks& stacks, std::string_view regex, std::string_view assertion) {
  return AnalyzeFile(CallGraphOf(stacks),
                     Expecting(fmt::format(R"({{RE: "{}", {}}})", regex, assertion), "", "", "Ir"));
}

const Stacks kCrossed = {{"main;a;shared;x", 100}, {"main;b;shared;y", 100}};

TEST(Estimates, LeaveAPairingOfCallerAndCalleeUnjudged) {
  for (const char* assertion :
       {R"("percent": 25)", R"("value": 100)", R"("present": true)", R"("present": false)"}) {
    EXPECT_THAT(Judge(kCrossed, "^main;a;shared;y$", assertion), DoubtsThat("call graph"))
        << assertion;
  }
  EXPECT_THAT(Judge(kCrossed, "^main.a.shared.y$", R"("percent": 25)"), DoubtsThat("call graph"));
  EXPECT_THAT(Judge(kCrossed, "y$", R"("percent": 50, "of": {RE: ";a;"})"),
              DoubtsThat("call graph"));
}

TEST(Estimates, JudgeWhatTheGraphSaysExactly) {
  for (const char* regex : {";y$", ";a(;|$)", "^main;a;shared(;|$)", ";shared;x$"})
    EXPECT_THAT(Judge(kCrossed, regex, R"("value": 100)"), PassesStrictly()) << regex;
  EXPECT_THAT(Judge(kCrossed, "leak", R"("present": false)"), PassesStrictly());
  EXPECT_THAT(Judge(kCrossed, ";y$", R"("value": 5)"),
              AllOf(Not(Passes()), Not(Says("cannot be judged"))));
}

TEST(Estimates, JudgeWhatHoldsOrFailsHoweverTheyArePaired) {
  EXPECT_THAT(Judge(kCrossed, "^main;a;shared;y$", R"("max_percent": 60)"), PassesStrictly());
  EXPECT_THAT(Judge(kCrossed, "^main;a;shared;y$", R"("min_percent": 60)"),
              AllOf(Not(Passes()), Not(Says("cannot be judged"))));
}

TEST(Estimates, AreOnlyAsLooseAsTheLighterCaller) {
  const Stacks stacks = {
      {"main;a;shared;x", 9000}, {"main;a;shared;y", 990}, {"main;b;shared;y", 10}};
  EXPECT_THAT(Judge(stacks, "^main;a;shared;x$", R"("percent": 90, "error_margin": 0.5)"),
              PassesStrictly());
  EXPECT_THAT(Judge(stacks, "^main;b;shared;x$", R"("present": true)"), DoubtsThat("call graph"));
}

TEST(Estimates, IgnoreARecursionElsewhere) {
  const Stacks stacks = {{"main;run;f;f", 900}, {"main;loop", 100}};
  EXPECT_THAT(Judge(stacks, "^main;loop(;|$)", R"("value": 100)"), PassesStrictly());
}

TEST(Estimates, KnowNothingOfARecursionsDepth) {
  const Stacks stacks = {{"main;run;f;f;f", 100}, {"main;other", 100}};
  EXPECT_THAT(Judge(stacks, "f;f", R"("present": false)"), DoubtsThat("call graph"));
  EXPECT_THAT(Judge(stacks, "^main;run;f$", R"("value": 100)"), DoubtsThat("call graph"));
  for (const char* regex : {";f$", "^main;run(;|$)", "^main;run;f(;|$)", "^main;other$"})
    EXPECT_THAT(Judge(stacks, regex, R"("value": 100)"), PassesStrictly()) << regex;
}

TEST(Estimates, NeverContradictTheTrueStacks) {
  std::mt19937 random(7);
  const auto path = [&](size_t layers) {
    std::string text = "main";
    for (size_t layer = 0; layer < layers; ++layer)
      text += fmt::format(";{}{}", "fgh"[layer], random() % 2);
    return text;
  };
  int judged = 0;
  for (int round = 0; round < 200; ++round) {
    Stacks stacks;
    for (int i = 0; i < 4; ++i)
      stacks[path(1 + random() % 3)] += 1000 * static_cast<int64_t>(1 + random() % 9);
    const std::string regex = "^" + path(1 + random() % 3) + (round % 2 == 0 ? "$" : "(;|$)");
    int64_t truth = 0;
    for (const auto& [stack, cost] : stacks) truth += Regex(regex).FoundIn(stack) ? cost : 0;
    const TestVerdict verdict = Judge(stacks, regex, fmt::format(R"("value": {})", truth));
    EXPECT_THAT(verdict, testing::AnyOf(Passes(), DoubtsThat("call graph"))) << CallGraphOf(stacks);
    judged += verdict.passed ? 1 : 0;
  }
  EXPECT_GT(judged, 100);
}

}  // namespace
}  // namespace stackproof
