#include "gtest_scenarios/programs/outline.h"

#include <algorithm>
#include <random>

namespace stackproof {
namespace {

constexpr size_t kPlainCalls = 4;
// With those of the constructs, and the work.
constexpr size_t kFewestFunctions = 150;
constexpr size_t kMostFunctions = 195;
// A step may take six frames, and some profilers keep only 64.
constexpr size_t kMostDepth = 6;

}  // namespace

Outline OutlineOf(uint64_t seed, const Language& language) {
  // The standard fixes this engine's numbers, but not what its distributions and shuffle make of
  // them.
  std::mt19937_64 engine(seed);
  const auto below = [&](size_t count) { return static_cast<size_t>(engine() % count); };
  Outline outline = {{}};
  std::vector<size_t> depths = {0};
  size_t functions = 2;
  const auto add = [&](size_t caller, const Construct* construct) {
    outline.push_back({caller, construct});
    depths.push_back(depths[caller] + 1);
    functions += 1 + (construct == nullptr ? 0 : construct->frames.size());
  };
  for (size_t i = 0; i < kPlainCalls; ++i) add(i / 2, nullptr);

  // Each construct comes once below plain calls alone, where no other's fault can hide it.
  std::vector<const Construct*> left;
  for (const Construct& construct : language.constructs)
    left.insert(left.end(), construct.times, &construct);
  while (!left.empty()) {
    std::swap(left[below(left.size())], left.back());
    add(below(kPlainCalls + 1), left.back());
    left.pop_back();
  }

  const size_t wanted = kFewestFunctions + below(kMostFunctions - kFewestFunctions);
  while (functions < wanted) {
    // Late steps are the deep ones.
    const size_t first = below(outline.size());
    size_t caller = std::max(first, below(outline.size()));
    if (depths[caller] == kMostDepth) caller = outline[caller].caller;
    add(caller, &language.constructs[below(language.constructs.size())]);
  }
  return outline;
}

std::vector<const Construct*> ConstructsIn(const Outline& outline) {
  std::vector<const Construct*> all;
  for (const Step& step : outline) {
    if (step.construct != nullptr && std::ranges::count(all, step.construct) == 0)
      all.push_back(step.construct);
  }
  std::ranges::sort(all, {}, &Construct::name);
  return all;
}

}  // namespace stackproof
