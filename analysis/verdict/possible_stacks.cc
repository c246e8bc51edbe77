#include "analysis/verdict/possible_stacks.h"

#include <algorithm>

#include "analysis/verdict/rounds.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

constexpr size_t kExamplesOfAKind = 3;

struct CheckedStack {
  StackId id;
  PathVerdict verdict;
  Sum weight = 0;
};

using FaultTest = bool (*)(PathFault);

// `stacks` are sorted by their fault, and then by their weight.
std::vector<ImpossibleStack> ExamplesOf(std::span<const CheckedStack> stacks, FaultTest counts,
                                        Sum whole, const Profile& named) {
  std::map<PathFault, Sum> by_kind;
  for (const CheckedStack& stack : stacks) by_kind[stack.verdict.fault] += stack.weight;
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

}  // namespace

StacksChecked JudgePossibleStacks(const PossibleStacks& calls, const ProgramCalls& graph,
                                  const Series& series, const Profile& named, bool needs_proof) {
  const CallPaths paths(graph, named);
  std::vector<CheckedStack> stacks;
  Sum whole = 0;
  StacksChecked result;
  for (uint32_t i = 0; i < named.stacks.size(); ++i) {
    const auto samples = series.SamplesOf(StackId{i});
    auto verdict = samples.empty() ? std::nullopt : paths.Check(StackId{i});
    if (!verdict) continue;
    CheckedStack& stack = stacks.emplace_back(CheckedStack{StackId{i}, *std::move(verdict)});
    // Negative values must not make up for impossible ones.
    for (const Series::Sample& sample : samples)
      stack.weight += sample.value < 0 ? -Sum{sample.value} : sample.value;
    whole += stack.weight;
    if (stack.verdict.fault != PathFault::kNone) result.impossible.push_back(stack.id);
  }
  std::ranges::stable_sort(stacks, {}, [](const CheckedStack& stack) {
    return std::pair(stack.verdict.fault, -stack.weight);
  });

  const auto add = [&](std::string_view id, const char* subject, FaultTest counts) {
    AssertionResult& check =
        result.checks.emplace_back(AssertionResult{.kind = id,
                                                   .quantity = Quantity::kShare,
                                                   .place = calls.place,
                                                   .id = std::string(id),
                                                   .subject = subject,
                                                   .unit = "%",
                                                   .counts_mishaps = true});
    if (whole == 0) {
      check.message = "no sample has any of the functions of " + calls.file;
      return;
    }
    check.impossible = ExamplesOf(stacks, counts, whole, named);
    RoundTallies tallies(series.profile());
    Sum wrong = 0;
    for (const CheckedStack& stack : stacks) {
      const bool is_wrong = counts(stack.verdict.fault);
      wrong += is_wrong ? stack.weight : 0;
      for (const Series::Sample& sample : series.SamplesOf(stack.id)) {
        tallies[sample].of += static_cast<Real>(sample.value);
        tallies[sample].measured += is_wrong ? static_cast<Real>(sample.value) : 0;
      }
    }
    if (calls.is_by_interval) {
      JudgeMishaps(series, std::move(tallies), needs_proof, check);
    } else {
      CompareToBounds(check, Exact::Ratio(wrong * 100, whole), {.max = calls.max_percent});
    }
    if (!named.estimated_stacks.empty()) {
      check.Doubt("estimated_stack",
                  "the file has only a call graph, from which its stacks are estimated");
    }
  };
  if (!calls.is_by_interval) {
    add(PossibleStacks::kKind, "impossible stacks",
        [](PathFault fault) { return fault != PathFault::kNone; });
    return result;
  }
  add(PossibleStacks::kKind, "impossible stacks",
      [](PathFault fault) { return fault < PathFault::kWrongLine; });
  if (paths.CanCheckLines()) {
    add(PossibleStacks::kLinesId, "stacks with a wrong line",
        [](PathFault fault) { return fault == PathFault::kWrongLine; });
  }
  return result;
}

}  // namespace stackproof
