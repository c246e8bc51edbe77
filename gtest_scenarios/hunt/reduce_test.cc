#include "gtest_scenarios/hunt/reduce.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "gtest_scenarios/programs/render.h"

namespace stackproof {
namespace {

TEST(Reduce, KeepsOnlyWhatAFaultOfTwoConstructsNeeds) {
  Language language;
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    language.constructs.push_back({.name = name, .frames = {{"x"}}});
  const Construct* outer = &language.constructs.front();
  const Construct* inner = &language.constructs.back();
  const ShowsFault shows = [&](const Outline& outline) {
    return std::ranges::any_of(outline, [&](const Step& step) {
      return step.construct == inner && outline[step.caller].construct == outer;
    });
  };
  size_t reduced = 0;
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    const Outline outline = OutlineOf(seed, language);
    if (!shows(outline)) continue;
    const Outline least = Reduce(outline, shows);
    EXPECT_TRUE(shows(least)) << seed;
    EXPECT_EQ(least.size(), 3U) << seed;
    ++reduced;
  }
  EXPECT_GT(reduced, 10U);
}

TEST(Reduce, LeavesFortyLinesOfAnyShippedConstruct) {
  constexpr int kLinesOfAReport = 7;
  for (const char* runtime : {"go", "java", "native", "node", "python", "ruby"}) {
    const fs::path folder = fs::path(SHIPPED_WORKLOADS) / runtime;
    const std::vector<fs::path> files(fs::directory_iterator(folder / "constructs"), {});
    const Language language = ReadLanguage(folder / "behaviours/generated.tmpl", files);
    for (const Construct& construct : language.constructs) {
      for (const WorkKind work : {WorkKind::kTime, WorkKind::kAlloc, WorkKind::kHeap}) {
        const Program alone = Render(Isolations(construct).front(), language, {Form::kAlone, work});
        EXPECT_LE(std::ranges::count(alone.text, '\n') + kLinesOfAReport, 40)
            << runtime << " " << construct.name;
      }
    }
  }
}

}  // namespace
}  // namespace stackproof
