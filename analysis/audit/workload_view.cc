#include "analysis/audit/workload_view.h"

#include <algorithm>
#include <cmath>

#include "analysis/audit/block_view.h"
#include "analysis/audit/faults.h"
#include "analysis/verdict/call_paths.h"

namespace stackproof {

std::shared_ptr<const WorkloadView> WorkloadView::Of(const AuditedRun& subject) {
  for (const Block& block : subject.expectation.blocks) {
    if (!block.is_coarse() &&
        (block.has_intervals || FirstOf<PossibleStacks>(block.assertions) != nullptr))
      return std::make_shared<const WorkloadView>(subject, block);
  }
  return nullptr;
}

WorkloadView::WorkloadView(const AuditedRun& subject, const Block& block)
    : subject_(subject), block_(block) {
  if (const auto* calls = FirstOf<PossibleStacks>(block.assertions))
    graph_ = LoadCallGraph(subject.folder, calls->file);
  for (const Profile* profile : subject.ProfilesOf(block)) AddStacksOf(*profile);
  ForEachSample(nullptr, true, [&](const LooseStack&, Real value) { total_ += value; });
}

// With a call graph they are those that have its functions, and otherwise those that entries pick.
void WorkloadView::AddStacksOf(const Profile& profile) {
  const auto view = BlockView::Of(profile, block_, subject_);
  if (!view) return;
  std::optional<CallPaths> paths;
  if (graph_) paths.emplace(*graph_, profile);
  has_lines_ |= paths && paths->CanCheckLines();
  std::set<StackId> picked;
  for (const Entry& entry : block_.entries) {
    const std::vector<StackId>& stacks = view->StacksOf(entry.selector);
    picked.insert(stacks.begin(), stacks.end());
  }
  for (const auto& [id, weight] : view->Weights()) {
    LooseStack stack;
    for (const FrameId frame : profile.stacks[id]) {
      stack.frames.push_back(
          {profile.NameOf(frame), profile.FileOf(frame), profile.At(frame).line});
      const bool is_own = !paths          ? picked.contains(id)
                          : stack.own > 0 ? paths->IsListed(frame)
                                          : paths->IsOurs(frame);
      if (!is_own) continue;
      stack.own = stack.frames.size();
      has_files_ |= !stack.leaf().file.empty();
    }
    if (stack.own > 0) stacks_[&profile][id] = std::move(stack);
  }
}

void WorkloadView::ForEachSample(const Entry* entry, bool is_picked,
                                 const std::function<void(const LooseStack&, Real)>& visit) const {
  for (const auto& [profile, stacks] : stacks_) {
    const auto view = BlockView::Of(*profile, block_, subject_);
    const auto picks = entry == nullptr ? nullptr : view->PickerFor(*entry);
    const TypeChoice& choice = view->series().choice();
    for (const Segment& segment : profile->segments) {
      const auto column = segment.ColumnOf(choice.type);
      for (size_t row = 0; column && row < segment.size(); ++row) {
        const auto stack = stacks.find(segment.stacks[row]);
        if (stack != stacks.end() && (!picks || picks(segment, row) == is_picked))
          visit(stack->second,
                static_cast<Real>(Sum{segment.Value(row, *column)} * choice.FactorIn(segment)));
      }
    }
  }
}

bool WorkloadView::has_whole_stacks() const {
  const auto* claims = FirstOf<Claims>(block_.assertions);
  return claims == nullptr || !claims->is_call_graph;
}

Real WorkloadView::TotalOf(const Entry& entry) const {
  Real total = 0;
  ForEachSample(&entry, true, [&](const LooseStack&, Real value) { total += value; });
  return total;
}

std::optional<LooseStack> WorkloadView::HeaviestBeside(const Entry* entry) const {
  std::map<const LooseStack*, Real> weights;
  const LooseStack* heaviest = nullptr;
  ForEachSample(entry, false, [&](const LooseStack& stack, Real value) {
    weights[&stack] += value;
    if (heaviest == nullptr || weights[&stack] > weights[heaviest]) heaviest = &stack;
  });
  return heaviest == nullptr ? std::nullopt : std::optional(*heaviest);
}

LoadedFiles WorkloadView::Harm(const Part& part) const {
  // Remainders go from sample to sample, so that a hundredth of counts of 1 adds up.
  std::map<std::pair<std::string, std::string>, Real> carries;
  return EditRun(subject_.files, [&](const Profile& profile) -> SampleEditor {
    const auto stacks = stacks_.find(&profile);
    if (stacks == stacks_.end()) return nullptr;
    const auto view = part.of == nullptr ? nullptr : BlockView::Of(profile, block_, subject_);
    std::vector<Real*> carry;
    carry.reserve(profile.types.size());
    for (const SampleType& type : profile.types) carry.push_back(&carries[{type.name, type.unit}]);
    return [&part, stacks, view, carry, picks = view ? view->PickerFor(*part.of) : nullptr,
            edited = std::map<std::pair<StackId, LabelSetId>, std::pair<StackId, LabelSetId>>()](
               ProfileBuilder& builder, SampleEdit& sample) mutable {
      const auto stack = stacks->second.find(sample.stack);
      if (stack == stacks->second.end() || (picks && !picks(sample.source, sample.row))) return;
      const auto [ids, is_new] = edited.try_emplace({sample.stack, sample.labels});
      SampleEdit copy = sample;
      if (is_new) {
        part.edit(builder, copy, stack->second);
        ids->second = {copy.stack, copy.labels};
      }
      for (size_t i = 0; i < sample.values.size(); ++i) {
        Real& left = *carry[Index(sample.source.types[i])];
        left += part.fraction * static_cast<Real>(sample.values[i]);
        copy.values[i] = std::llround(left);
        left -= static_cast<Real>(copy.values[i]);
        if (!part.is_added) sample.values[i] -= copy.values[i];
      }
      sample.destination.Add(ids->second.first, ids->second.second, copy.values, sample.timestamp,
                             sample.reach);
    };
  });
}

PartEdit EditingFrames(LooseEdit edit) {
  return [edit = std::move(edit)](ProfileBuilder& builder, SampleEdit& sample, LooseStack stack) {
    edit(stack);
    std::vector<FrameId> frames;
    frames.reserve(stack.frames.size());
    for (const auto& [name, file, line] : stack.frames)
      frames.push_back(builder.Locate({.name = name, .file = file, .line = line}));
    sample.stack = builder.Stack(frames);
  };
}

Mutant SmallFault(std::shared_ptr<const WorkloadView> view, WorkloadView::Part part,
                  std::string target) {
  return {std::move(target), HarmTest::kSmall,
          [view = std::move(view), part = std::move(part)] { return view->Harm(part); }};
}

}  // namespace stackproof
