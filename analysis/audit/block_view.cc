#include "analysis/audit/block_view.h"

#include <algorithm>
#include <iterator>

#include "analysis/support/error.h"
#include "analysis/verdict/label_filter.h"
#include "analysis/verdict/seen_profile.h"

namespace stackproof {

std::shared_ptr<BlockView> BlockView::Of(const Profile& original, const Block& block,
                                         const AuditedRun& run) {
  const auto choice = ChooseType(original, block.profile_type);
  return choice ? std::make_shared<BlockView>(original, block, *choice, run) : nullptr;
}

BlockView::BlockView(const Profile& original, const Block& block, const TypeChoice& choice,
                     const AuditedRun& run)
    : original_(original),
      seen_(ProfileSeenBy(block, original)),
      series_(seen_ ? *seen_ : original, choice, block.merge_files),
      matches_(series_.profile(), {{&block}}, run.truth, &run.searches) {}

const std::vector<StackId>& BlockView::StacksOf(const Selector& selector) const {
  static const std::vector<StackId> kNone;
  try {
    return matches_[selector];
  } catch (const InputError&) {
    return kNone;
  }
}

std::function<bool(const Segment&, size_t)> BlockView::PickerFor(const Entry& entry) const {
  const auto filter = std::make_shared<LabelFilter>(series_.profile(), entry.AllLabels());
  std::optional<TimeRange> range;
  try {
    if (entry.window) range = timeline_->RangeOf(*entry.window);
  } catch (const InputError&) {
    return [](const Segment&, size_t) { return false; };
  }
  std::vector<StackId> stacks;
  std::ranges::set_intersection(StacksOf(entry.selector), StacksOf(entry.of.value_or(Selector{})),
                                std::back_inserter(stacks));
  std::vector<bool> is_picked(series_.profile().stacks.size());
  for (const StackId stack : stacks) is_picked[Index(stack)] = true;
  return [this, filter, range, is_picked](const Segment& segment, size_t row) {
    const auto index = static_cast<size_t>(&segment - original_.segments.data());
    const Segment& seen = series_.profile().segments[index];
    return is_picked[Index(seen.stacks[row])] &&
           filter->Accepts(seen.label_sets[row], seen.Timestamp(row)) &&
           (!range || range->PartOf(kNanosPerSecond, seen.Timestamp(row), seen.Reach(row)) != 0);
  };
}

std::map<StackId, Sum> BlockView::Weights() const {
  std::map<StackId, Sum> weights;
  for (const StackId stack : matches_[{}]) {
    if (series_.SamplesOf(stack).empty()) continue;
    Sum& weight = weights.emplace_hint(weights.end(), stack, 0)->second;
    for (const Series::Sample& sample : series_.SamplesOf(stack)) weight += sample.value;
  }
  return weights;
}

}  // namespace stackproof
