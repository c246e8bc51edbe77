#include "analysis/verdict/program_tree.h"

#include <algorithm>

#include "analysis/support/text.h"

namespace stackproof {

ProgramTree::ProgramTree(const ProgramCalls& graph, const CallPaths& paths)
    : graph_(graph),
      paths_(paths),
      work_(graph.work.empty() ? nullptr : &graph.functions.at(graph.work)) {
  std::vector<const Function*> left;
  for (const std::string& root : graph.roots) {
    left.push_back(&graph.functions.at(root));
    callers_[left.back()] = nullptr;
  }
  while (!left.empty()) {
    const Function* caller = left.back();
    left.pop_back();
    for (const ProgramCalls::Call& call : caller->calls) {
      const Function* callee = &graph.functions.at(call.to);
      if (callers_.try_emplace(callee, caller).second) left.push_back(callee);
    }
  }
}

const ProgramTree::Function* ProgramTree::CallerOf(const Function* function) const {
  const auto found = callers_.find(function);
  return found == callers_.end() ? nullptr : found->second;
}

bool ProgramTree::Leads(const Function* above, const Function* below) const {
  while (below != nullptr && CallerOf(below) != above) below = CallerOf(below);
  return below != nullptr;
}

bool ProgramTree::Works(const Function& function) const {
  return std::ranges::count(function.calls, graph_.work, &ProgramCalls::Call::to) > 0;
}

const ProgramTree::Function* ProgramTree::WorkerAbove(const Function& function) const {
  const Function* above = CallerOf(&function);
  while (above != nullptr && !Works(*above)) above = CallerOf(above);
  return above;
}

std::string ProgramTree::TrueStack(const Function& deepest, bool is_at_work) const {
  std::vector<std::string> names;
  for (const Function* at = &deepest; at != nullptr; at = CallerOf(at)) names.push_back(at->name);
  std::ranges::reverse(names);
  for (const Function* at = &deepest; is_at_work && !Works(*at);) {
    const auto next = std::ranges::find_if(at->calls, [&](const ProgramCalls::Call& call) {
      return CallerOf(&graph_.functions.at(call.to)) == at;
    });
    if (next == at->calls.end()) break;
    at = &graph_.functions.at(next->to);
    names.push_back(at->name);
  }
  if (is_at_work) names.push_back(work_->name);
  return Join(names, ";");
}

// A name such as __init__ does not tell its function, but its caller does.
std::vector<const ProgramTree::Function*> ProgramTree::CalleesAmong(
    const Function& caller, std::span<const FrameId> frames) const {
  std::vector<const Function*> callees;
  for (const ProgramCalls::Call& call : caller.calls) {
    const Function* callee = &graph_.functions.at(call.to);
    const auto can_be = [&](FrameId frame) { return paths_.CanBe(frame, *callee); };
    if (callee != work_ && callee != &caller && std::ranges::any_of(frames, can_be))
      callees.push_back(callee);
  }
  return callees;
}

// It goes up from the leaf, and finds its footing again above each fault. So one bad call does not
// taint those below it, nor hide those above.
ProgramTree::Reading ProgramTree::Read(std::span<const FrameId> frames, bool is_possible) const {
  struct Known {
    const Function* function;
    size_t at;  // The outermost of its frames in a row.
  };
  std::vector<Known> known;
  bool is_in_work = false;
  for (size_t i = 0; i < frames.size(); ++i) {
    const Function* function = paths_.FunctionAt(frames[i]);
    if (function == nullptr) continue;
    is_in_work = function == work_;
    if (!is_in_work && (known.empty() || known.back().function != function))
      known.push_back({function, i});
  }
  if (known.empty()) return {};
  const auto check = [&](size_t from, size_t to, bool goes_on = true) {
    return is_possible ? PathVerdict() : paths_.CheckPart(frames.subspan(from, to - from), goes_on);
  };
  auto below = known.rbegin();
  std::vector<const Function*> last = CalleesAmong(*below->function, frames.subspan(below->at + 1));
  if (last.empty()) last = {below->function};
  Reading reading = {
      last.front(), is_in_work, {{{}, check(below->at, frames.size(), false), true}}};
  for (const Function* function : last)
    reading.parts.front().constructs.push_back(function->construct);
  while (CallerOf(below->function) != nullptr) {
    const auto above = std::find_if(below + 1, known.rend(), [&](const Known& one) {
      return Leads(one.function, below->function);
    });
    if (above == known.rend()) {
      const PathVerdict cut = {PathFault::kNoRoot, "no root leads to " + below->function->name};
      reading.parts.push_back({{below->function->construct}, is_possible ? PathVerdict() : cut});
      break;
    }
    Part& part = reading.parts.emplace_back(Part{.verdict = check(above->at, below->at + 1)});
    for (const Function* at = below->function; at != above->function; at = CallerOf(at))
      part.constructs.push_back(at->construct);
    for (auto stray = below + 1; stray != above; ++stray)
      part.constructs.push_back(stray->function->construct);
    below = above;
  }
  if (CallerOf(below->function) == nullptr && below + 1 != known.rend()) {
    Part& part =
        reading.parts.emplace_back(Part{.verdict = check(known.front().at, below->at + 1)});
    for (auto stray = below + 1; stray != known.rend(); ++stray)
      part.constructs.push_back(stray->function->construct);
  }
  return reading;
}

}  // namespace stackproof
