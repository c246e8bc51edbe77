#include "analysis/verdict/checked_stack.h"

#include <algorithm>

#include "analysis/verdict/tolerance.h"

namespace stackproof {

std::vector<ImpossibleStack> ExamplesOf(std::vector<CheckedStack> stacks, FaultTest counts,
                                        const Profile& named) {
  constexpr size_t kExamplesOfAKind = 3;
  std::ranges::stable_sort(stacks, {}, [](const CheckedStack& stack) {
    return std::pair(stack.verdict.fault, -stack.weight);
  });
  std::map<PathFault, Sum> by_kind;
  Sum whole = 0;
  for (const CheckedStack& stack : stacks) {
    by_kind[stack.verdict.fault] += stack.weight;
    whole += stack.weight;
  }
  std::map<PathFault, size_t> shown;
  std::vector<ImpossibleStack> examples;
  for (const auto& [id, verdict, weight] : stacks) {
    if (!counts(verdict.fault) || ++shown[verdict.fault] > kExamplesOfAKind) continue;
    const std::string text = named.Folded(id);
    const bool hides_a_frame = named.NamedFrames(id).size() < named.stacks[id].size();
    examples.push_back({NameOf(verdict.fault), PercentOf(by_kind[verdict.fault], whole),
                        verdict.why, hides_a_frame ? named.FoldedWithLines(id) : text,
                        PercentOf(weight, whole)});
  }
  return examples;
}

void Tally(const Series& series, StackId stack, bool is_wrong, RoundTallies& tallies) {
  for (const Series::Sample& sample : series.SamplesOf(stack)) {
    tallies[sample].of += static_cast<Real>(sample.value);
    tallies[sample].measured += is_wrong ? static_cast<Real>(sample.value) : 0;
  }
}

RoundTallies TalliesOf(std::span<const CheckedStack> stacks, FaultTest counts,
                       const Series& series) {
  RoundTallies tallies(series.profile());
  for (const CheckedStack& stack : stacks)
    Tally(series, stack.id, counts(stack.verdict.fault), tallies);
  return tallies;
}

}  // namespace stackproof
