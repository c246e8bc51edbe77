// Faults that move a total by 5% or a share by 3 points, which only intervals can see.

#include <algorithm>

#include "analysis/audit/faults.h"
#include "analysis/audit/workload_view.h"

namespace stackproof {
namespace {

constexpr Real kSmallPartOfTotal = 0.05;
constexpr Real kSmallPartOfShare = 0.03;

bool HasIntervals(const AuditedRun& subject) {
  return subject.workload && subject.workload->block().has_intervals;
}

bool HasIntervalsOfTotals(const AuditedRun& subject) {
  if (!HasIntervals(subject)) return false;
  const auto* claims = FirstOf<Claims>(subject.workload->block().assertions);
  return claims == nullptr || claims->has_totals;
}

std::vector<Mutant> TakeFromTotal(const AuditedRun& subject, LooseEdit edit) {
  if (!HasIntervalsOfTotals(subject)) return {};
  return {SmallFault(subject.workload, {kSmallPartOfTotal, EditingFrames(std::move(edit))})};
}

}  // namespace

std::vector<Mutant> NudgeValues(const AuditedRun& subject) {
  if (!HasIntervalsOfTotals(subject)) return {};
  return {{.harm = HarmTest::kSmall, .make = ScaleAll(subject, 21, 20).make}};
}

std::vector<Mutant> ThinSamples(const AuditedRun& subject) {
  if (!HasIntervalsOfTotals(subject)) return {};
  return {{.harm = HarmTest::kSmall, .make = LoseOneSampleIn(subject, 20).make}};
}

std::vector<Mutant> EmptyStacks(const AuditedRun& subject) {
  return TakeFromTotal(subject, [](LooseStack& stack) { stack.frames.clear(); });
}

std::vector<Mutant> StripSymbols(const AuditedRun& subject) {
  return TakeFromTotal(subject, [](LooseStack& stack) {
    for (size_t i = 0; i < stack.frames.size(); ++i)
      stack.frames[i] = {fmt::format("{:#x}", 4096 + i)};
  });
}

std::vector<Mutant> NudgeToSibling(const AuditedRun& subject) {
  if (!HasIntervals(subject)) return {};
  const WorkloadView& view = *subject.workload;
  std::vector<Mutant> mutants;
  for (const Entry& entry : view.block().entries) {
    if (FirstOf<ShareNear>(entry.assertions) == nullptr) continue;
    const Real own = view.TotalOf(entry);
    const Real moved = kSmallPartOfShare * view.total();
    const auto sibling = view.HeaviestBeside(&entry);
    // An entry that picks nearly all has only stray samples beside it.
    if (!sibling || own < moved || view.total() - own < 2 * moved) continue;
    const auto edit = EditingFrames([sibling = *sibling](LooseStack& stack) { stack = sibling; });
    mutants.push_back(SmallFault(subject.workload, {moved / own, edit, &entry}, Title(entry)));
  }
  return mutants;
}

std::vector<Mutant> MoveToParent(const AuditedRun& subject) {
  if (!HasIntervals(subject) || !subject.workload->has_whole_stacks()) return {};
  const auto edit = EditingFrames([](LooseStack& stack) { stack.frames.resize(stack.own - 1); });
  return {SmallFault(subject.workload, {kSmallPartOfShare, edit})};
}

}  // namespace stackproof
