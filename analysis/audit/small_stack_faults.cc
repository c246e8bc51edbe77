// Faults of unwinding and symbolization in a few of the workload's samples, or in one detail of
// all.

#include <algorithm>

#include "analysis/audit/faults.h"
#include "analysis/audit/workload_view.h"
#include "analysis/profile/bare_names.h"

namespace stackproof {
namespace {

constexpr Real kFewStacks = 0.01;

std::vector<Mutant> InStacks(const AuditedRun& subject, Real fraction, LooseEdit edit) {
  if (!subject.workload || !subject.workload->has_whole_stacks()) return {};
  return {SmallFault(subject.workload, {fraction, EditingFrames(std::move(edit))})};
}

bool GraphHas(const AuditedRun& subject, bool (*has)(const ProgramCalls::Function&)) {
  if (!subject.workload) return false;
  const auto& graph = subject.workload->graph();
  return graph &&
         std::ranges::any_of(graph->functions, [&](const auto& one) { return has(one.second); });
}

auto AtLeaf(LooseStack& stack) {
  return stack.frames.begin() + static_cast<ptrdiff_t>(stack.own) - 1;
}

}  // namespace

// As when the program moves on while its stack is read: the callers are of one moment, and the last
// two frames of another.
std::vector<Mutant> TearStacks(const AuditedRun& subject) {
  const auto later = subject.workload ? subject.workload->HeaviestBeside(nullptr) : std::nullopt;
  if (!later) return {};
  return InStacks(subject, kFewStacks, [later = *later](LooseStack& stack) {
    stack.frames.resize(std::max<size_t>(stack.own - 1, 1));
    const auto last_two = static_cast<ptrdiff_t>(std::max<size_t>(later.own, 2) - 2);
    stack.frames.insert(stack.frames.end(), later.frames.begin() + last_two, later.frames.end());
  });
}

std::vector<Mutant> ReverseSomeStacks(const AuditedRun& subject) {
  return InStacks(subject, kFewStacks,
                  [](LooseStack& stack) { std::ranges::reverse(stack.frames); });
}

std::vector<Mutant> CutSomeStacks(const AuditedRun& subject) {
  return InStacks(subject, kFewStacks, [](LooseStack& stack) {
    stack.frames.erase(stack.frames.begin(), AtLeaf(stack));
  });
}

std::vector<Mutant> DoubleFrame(const AuditedRun& subject) {
  return InStacks(subject, kFewStacks, [](LooseStack& stack) {
    stack.frames.insert(AtLeaf(stack), LooseFrame(stack.leaf()));
  });
}

std::vector<Mutant> SkipFrame(const AuditedRun& subject) {
  return InStacks(subject, kFewStacks, [](LooseStack& stack) {
    if (stack.own > 1) stack.frames.erase(AtLeaf(stack) - 1);
  });
}

std::vector<Mutant> InventFrame(const AuditedRun& subject) {
  return InStacks(subject, kFewStacks,
                  [](LooseStack& stack) { stack.frames.insert(AtLeaf(stack), {"invented"}); });
}

std::vector<Mutant> PhantomLeaf(const AuditedRun& subject) {
  return InStacks(subject, 0.1,
                  [](LooseStack& stack) { stack.frames.insert(AtLeaf(stack) + 1, {"phantom"}); });
}

// A caller's line is exact. A leaf's may be any of its function's, so it goes far outside.
std::vector<Mutant> WrongLine(const AuditedRun& subject) {
  if (!subject.workload || !subject.workload->has_lines()) return {};
  const bool has_sites = GraphHas(subject, [](const ProgramCalls::Function& function) {
    return std::ranges::any_of(function.calls,
                               [](const ProgramCalls::Call& call) { return call.line > 0; });
  });
  return InStacks(subject, kFewStacks, [has_sites](LooseStack& stack) {
    if (!has_sites) stack.leaf().line += 1000;
    for (size_t i = 0; has_sites && i + 1 < stack.own; ++i) ++stack.frames[i].line;
  });
}

std::vector<Mutant> WrongFile(const AuditedRun& subject) {
  const auto has_file = [](const ProgramCalls::Function& function) {
    return !function.file.empty();
  };
  if (!GraphHas(subject, has_file) || !subject.workload->has_files()) return {};
  return InStacks(subject, kFewStacks, [](LooseStack& stack) { stack.leaf().file += ".other"; });
}

std::vector<Mutant> WrongFolder(const AuditedRun& subject) {
  const auto has_folder = [](const ProgramCalls::Function& function) {
    return fs::path(function.file).has_parent_path();
  };
  if (!GraphHas(subject, has_folder) || !subject.workload->has_files()) return {};
  return InStacks(subject, 1, [](LooseStack& stack) {
    for (LooseFrame& frame : stack.frames)
      frame.file = "/elsewhere/" + fs::path(frame.file).filename().string();
  });
}

std::vector<Mutant> WrongClass(const AuditedRun& subject) {
  const auto has_owner = [](const ProgramCalls::Function& function) {
    return !function.file.empty() || !function.owners.empty();
  };
  if (!GraphHas(subject, has_owner)) return {};
  return InStacks(subject, 1, [](LooseStack& stack) {
    for (LooseFrame& frame : stack.frames) frame.name = "Another." + BareName(frame.name);
  });
}

}  // namespace stackproof
