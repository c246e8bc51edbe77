#include "analysis/verdict/possible_stacks.h"

#include <algorithm>

#include "analysis/support/append.h"
#include "analysis/verdict/constructs.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {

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
  // A profile without its leaves has only possible stacks.
  const auto is_work = [&](FrameId frame) {
    return paths.CanBe(frame, graph.functions.at(graph.work));
  };
  const bool lacks_work =
      !graph.work.empty() && std::ranges::none_of(stacks, [&](const CheckedStack& stack) {
        return std::ranges::any_of(named.stacks[stack.id], is_work);
      });
  const std::vector<AssertionResult> of_constructs =
      whole == 0 || lacks_work ? std::vector<AssertionResult>()
                               : JudgeConstructs(calls, graph, paths, series, named, stacks);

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
    if (lacks_work) {
      check.message = "no sample is in " + graph.work + ", which does all the work";
      return;
    }
    check.impossible = ExamplesOf(stacks, counts, named);
    check.true_stack = TrueStackOfWorst(graph, paths, named, stacks, counts);
    if (calls.is_by_interval) {
      JudgeMishaps(series, TalliesOf(stacks, counts, series), needs_proof, check);
    } else {
      Sum wrong = 0;
      for (const CheckedStack& stack : stacks)
        wrong += counts(stack.verdict.fault) ? stack.weight : 0;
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
  add(PossibleStacks::kKind, "impossible stacks", IsOfFrames);
  if (paths.CanCheckLines()) add(PossibleStacks::kLinesId, "stacks with a wrong line", IsOfALine);
  Append(result.checks, of_constructs);
  return result;
}

}  // namespace stackproof
