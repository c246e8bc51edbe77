// Faults that change how much a profile says, but not about what.

#include <fmt/format.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <limits>
#include <set>

#include "analysis/audit/block_view.h"
#include "analysis/audit/faults.h"
#include "analysis/audit/gaps.h"
#include "analysis/expectation/lint.h"
#include "analysis/expectation/overlap.h"

namespace stackproof {
namespace {

// Multiplies by a fraction and carries remainders along each stack, so that values of 1 shrink
// too, and no stack's share drifts.
class Scaler {
 public:
  Scaler(int numerator, int denominator) : numerator_(numerator), denominator_(denominator) {}

  int64_t operator()(const SampleEdit& sample, size_t column) {
    // Stacks start at different points, or small counts would all be rounded back to themselves.
    const Sum start = (denominator_ / 2 + 7 * Sum{Index(sample.stack)}) % denominator_;
    Sum& carry =
        carries_.try_emplace({sample.stack, sample.source.types[column]}, start).first->second;
    const Sum scaled = Sum{sample.values[column]} * numerator_ + carry;
    carry = scaled % denominator_;
    using Limits = std::numeric_limits<int64_t>;
    return static_cast<int64_t>(
        std::clamp<Sum>(scaled / denominator_, Limits::min(), Limits::max()));
  }

 private:
  int numerator_;
  int denominator_;
  boost::unordered_flat_map<std::pair<StackId, TypeId>, Sum> carries_;
};

LoadedFiles RenameUnit(const LoadedFiles& files, const std::string& type_name) {
  const auto rename = [](std::string& name) {
    const Unit unit = ParseUnit(name).value_or(Unit{Dimension::kCount, 1});
    if (unit.dimension == Dimension::kTime)
      name = unit.factor == 1 ? "microseconds" : "nanoseconds";
    if (unit.dimension == Dimension::kBytes) name = unit.factor == 1 ? "kilobytes" : "bytes";
  };
  return EditCopies(files, [&](Profile& profile) {
    const auto choice = ChooseType(profile, type_name);
    if (choice) rename(profile.types[Index(choice->type)].unit);
    for (Segment& segment : profile.segments) {
      if (auto& period = segment.period; period && choice && choice->by_period)
        rename(period->type.unit);
    }
  });
}

using EntryEditor = std::function<SampleEditor(std::shared_ptr<BlockView>, const Entry&)>;

// A mutant for each entry that expects a particular stack. Entries for the same samples share one.
std::vector<Mutant> ForEachAssertedStack(const AuditedRun& subject, HarmTest harm,
                                         const EntryEditor& editor_for) {
  std::vector<Mutant> mutants;
  for (const Block& block : subject.expectation.blocks) {
    std::set<std::string> seen;
    for (const Entry& entry : block.entries) {
      if (!ExpectsStack(entry) || PicksWholeProfile(entry) || !seen.insert(Describe(entry)).second)
        continue;
      const auto make = [&subject, &block, &entry, editor_for] {
        const std::vector<const Profile*> judged = subject.ProfilesOf(block);
        const Profile merged = block.merge_files ? Merge(judged) : Profile{};
        const auto whole = BlockView::Of(merged, block, subject);
        const std::set<const Profile*> is_judged(judged.begin(), judged.end());
        return EditRun(subject.files, [&](const Profile& profile) -> SampleEditor {
          if (!is_judged.contains(&profile)) return nullptr;
          const auto view = BlockView::Of(profile, block, subject);
          if (view && whole) view->PlaceWithin(*whole);
          return view ? editor_for(view, entry) : nullptr;
        });
      };
      mutants.push_back({fmt::format("{} (line {})", Title(entry), entry.place.line), harm, make});
    }
  }
  return mutants;
}

// Of the stacks that the entry does not match: the one that shares most frames with its heaviest
// match, and of those the heaviest. A stray sample should not pass for the sibling.
std::optional<StackId> SiblingOf(const BlockView& view, const Entry& entry) {
  const Profile& profile = view.series().profile();
  const std::vector<StackId>& matched = view.StacksOf(entry.selector);
  std::vector<std::pair<Sum, StackId>> own;
  std::vector<std::pair<Sum, StackId>> others;
  for (const auto& [stack, weight] : view.Weights()) {
    (std::ranges::binary_search(matched, stack) ? own : others).emplace_back(weight, stack);
  }
  if (own.empty() || others.empty()) return std::nullopt;
  const auto frames = profile.stacks[std::ranges::max(own).second];
  const Sum heaviest_other = std::ranges::max(others).first;
  return std::ranges::max(others, {},
                          [&](const std::pair<Sum, StackId>& other) {
                            const auto shared =
                                std::ranges::mismatch(frames, profile.stacks[other.second]).in1;
                            return std::tuple(other.first * 10 >= heaviest_other,
                                              shared - frames.begin(), other.first);
                          })
      .second;
}

// Where all samples have the entry's stack, its sibling is the heaviest that has other labels.
std::optional<LabelSetId> SiblingLabels(const BlockView& view, Entry entry) {
  entry.window.reset();
  const auto picks = view.PickerFor(entry);
  std::map<LabelSetId, Sum> weights;
  for (const Segment& segment : view.original().segments) {
    const auto column = segment.ColumnOf(view.series().choice().type);
    for (size_t row = 0; column && row < segment.size(); ++row) {
      if (!picks(segment, row)) weights[segment.label_sets[row]] += segment.Value(row, *column);
    }
  }
  if (weights.empty()) return std::nullopt;
  return std::ranges::max_element(weights, {}, [](const auto& item) { return item.second; })->first;
}

}  // namespace

Mutant ScaleAll(const AuditedRun& subject, int numerator, int denominator) {
  const auto editor_for = [=](const Profile&) -> SampleEditor {
    return [scale = Scaler(numerator, denominator)](ProfileBuilder&, SampleEdit& sample) mutable {
      for (size_t i = 0; i < sample.values.size(); ++i) sample.values[i] = scale(sample, i);
    };
  };
  return {.make = [&subject, editor_for] { return EditRun(subject.files, editor_for); }};
}

// What was recorded shrinks, as it would on average. Where time comes from gaps, rows
// go and the time stays, so that the total cannot show the loss.
Mutant LoseOneSampleIn(const AuditedRun& subject, int count) {
  const auto editor_for = [count](const Profile& profile) -> SampleEditor {
    return [&profile, count, scale = Scaler(count - 1, count), seen = std::map<StackId, size_t>()](
               ProfileBuilder&, SampleEdit& sample) mutable {
      bool is_one_event =
          sample.timestamp != kNoTimestamp && sample.source.row_kind == RowKind::kSamples;
      // Vernier writes a whole sleep as one row.
      for (size_t i = 0; i < sample.values.size(); ++i)
        is_one_event &=
            profile.Type(sample.source.types[i]).unit != "count" || sample.values[i] <= 1;
      if (is_one_event && HasTimeFromGaps(profile, sample.source)) {
        // Stacks start at different counts, or those with few samples would lose none.
        sample.keep = (++seen[sample.stack] + Index(sample.stack)) % count != 0;
        return;
      }
      for (size_t i = 0; i < sample.values.size(); ++i) {
        if (!profile.Type(sample.source.types[i]).is_from_gaps())
          sample.values[i] = scale(sample, i);
      }
    };
  };
  bool rests_on_gaps = false;
  for (const Block& block : subject.expectation.blocks) {
    for (const Profile* profile : subject.ProfilesOf(block)) {
      const auto choice = ChooseType(*profile, block.profile_type);
      rests_on_gaps |= choice && profile->Type(choice->type).is_from_gaps();
    }
  }
  return {.harm = rests_on_gaps ? HarmTest::kCertain : HarmTest::kMovesAmounts,
          .make = [&subject, editor_for] { return EditRun(subject.files, editor_for); }};
}

std::vector<Mutant> LoseSamples(const AuditedRun& subject) { return {LoseOneSampleIn(subject, 4)}; }

std::vector<Mutant> InflateValues(const AuditedRun& subject) { return {ScaleAll(subject, 5, 4)}; }

std::vector<Mutant> WrongUnit(const AuditedRun& subject) {
  std::vector<Mutant> mutants;
  std::set<std::string> seen;
  for (const Block& block : subject.expectation.blocks) {
    const bool has_unit =
        std::ranges::any_of(subject.ProfilesOf(block), [&](const Profile* profile) {
          const auto choice = ChooseType(*profile, block.profile_type);
          const auto unit = choice ? ParseUnit(choice->unit) : std::nullopt;
          return unit && unit->dimension != Dimension::kCount;
        });
    if (!has_unit || !seen.insert(block.profile_type).second) continue;
    const auto editor_for = [&block](const Profile& profile) -> SampleEditor {
      const auto choice = ChooseType(profile, block.profile_type);
      if (!choice) return nullptr;
      return [type = choice->type, scale = Scaler(1000, 1)](auto&, SampleEdit& sample) mutable {
        if (const auto column = sample.source.ColumnOf(type)) {
          sample.values[*column] = scale(sample, *column);
        }
      };
    };
    mutants.push_back(
        {.target = block.profile_type + " with values 1000 times too large",
         .make = [&subject, editor_for] { return EditRun(subject.files, editor_for); }});
    mutants.push_back(
        {block.profile_type + " with another unit's name", HarmTest::kMislabels,
         [&subject, &block] { return RenameUnit(subject.files, block.profile_type); }});
  }
  return mutants;
}

std::vector<Mutant> LoseStack(const AuditedRun& subject) {
  return ForEachAssertedStack(
      subject, HarmTest::kMovesMatches, [](const auto& view, const Entry& entry) -> SampleEditor {
        return [view, picks = view->PickerFor(entry)](ProfileBuilder&, SampleEdit& sample) {
          if (!picks(sample.source, sample.row)) return;
          sample.keep = !HasTimeFromGaps(view->original(), sample.source);
          if (sample.keep) std::ranges::fill(sample.values, 0);
        };
      });
}

std::vector<Mutant> MoveToSibling(const AuditedRun& subject) {
  return ForEachAssertedStack(
      subject, HarmTest::kMovesAmounts, [](const auto& view, const Entry& entry) -> SampleEditor {
        const std::optional<StackId> stack = SiblingOf(*view, entry);
        const auto labels = stack ? std::nullopt : SiblingLabels(*view, entry);
        return [view, stack, labels, picks = view->PickerFor(entry), third = Scaler(1, 3)](
                   ProfileBuilder&, SampleEdit& sample) mutable {
          if (!picks(sample.source, sample.row)) return;
          std::vector<int64_t> moved;
          for (size_t i = 0; i < sample.values.size(); ++i) {
            moved.push_back(third(sample, i));
            sample.values[i] -= moved.back();
          }
          sample.destination.Add(stack.value_or(sample.stack), labels.value_or(sample.labels),
                                 moved, sample.timestamp, sample.reach);
        };
      });
}

}  // namespace stackproof
