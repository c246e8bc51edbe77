#include "analysis/audit/faults.h"

#include <algorithm>
#include <array>

#include "analysis/audit/gaps.h"

namespace stackproof {
namespace {

constexpr std::string_view kNoNamedStack = "it would change no stack that a regex names";
constexpr std::string_view kNoIntervalOfATotal = "no total has an interval";
constexpr std::string_view kNoWholeStacks = "no block with whole stacks has calls or intervals";
constexpr std::string_view kNotInWholeProfile = "no whole_profile assertion checks this";
constexpr std::string_view kNoWholeRound = "no entry has whole_round";

constexpr auto kFaults = std::to_array<Fault>({
    {"lose_samples", "lose 25% of all samples", LoseSamples, ""},
    {"inflate_values", "inflate all values by 25%", InflateValues, ""},
    {"wrong_unit", "report the wrong unit", WrongUnit, "no asserted type is a time or a size"},
    {"lose_stack", "lose one asserted stack", LoseStack, "no entry expects a particular stack"},
    {"move_to_sibling", "move a third of a stack's weight to its sibling", MoveToSibling,
     "no asserted stack has a sibling"},
    {"lose_thread", "lose one thread", LoseThread,
     "the profiles do not tell several threads apart"},
    {"lose_process", "lose one process", LoseProcess,
     "the profiles do not tell several processes apart"},
    {"skip_caller", "skip the leaf's caller", SkipCaller, kNoNamedStack},
    {"cut_roots", "cut off the outer half of each stack", CutRoots, kNoNamedStack},
    {"reverse_stacks", "reverse the stacks", ReverseStacks, kNoNamedStack},
    {"lose_symbols", "lose the symbols", LoseSymbols, kNoNamedStack},
    {"strip_label", "strip an asserted label", StripLabel,
     "no label that the profiler wrote is asserted"},
    {"swap_label", "swap two values of an asserted label", SwapLabel,
     "no asserted label has two values"},
    {"shuffle_timestamps", "shuffle the timestamps", ShuffleTimestamps,
     "no entry looks at timestamps"},
    {"shift_lines", "report each line as the next one", ShiftLines, "no entry looks at lines"},
    {"swap_files", "swap the functions' source files", SwapFiles, "no entry looks at files"},
    {"leave_gap", "leave a gap of a tenth after each profile", LeaveGap, "no block has max_gap_ms"},
    {"nudge_values", "raise all values by 5%", NudgeValues, kNoIntervalOfATotal},
    {"thin_samples", "lose 5% of all samples", ThinSamples, kNoIntervalOfATotal},
    {"empty_stacks", "leave 5% of the samples without a stack", EmptyStacks, kNoIntervalOfATotal},
    {"strip_symbols", "leave 5% of the samples without symbols", StripSymbols, kNoIntervalOfATotal},
    {"nudge_to_sibling", "give 3 points of a stack's share to its sibling", NudgeToSibling,
     "no share with an interval has a sibling"},
    {"move_to_parent", "give 3% of the samples to the leaf's caller", MoveToParent,
     "no block with whole stacks has intervals"},
    {"tear_stacks", "tear 1% of the stacks", TearStacks, kNoWholeStacks},
    {"reverse_some_stacks", "reverse 1% of the stacks", ReverseSomeStacks, kNoWholeStacks},
    {"cut_some_stacks", "cut the callers off 1% of the stacks", CutSomeStacks, kNoWholeStacks},
    {"double_frame", "double a frame in 1% of the stacks", DoubleFrame, kNoWholeStacks},
    {"skip_frame", "skip a frame in 1% of the stacks", SkipFrame, kNoWholeStacks},
    {"invent_frame", "invent a frame in 1% of the stacks", InventFrame, kNoWholeStacks},
    {"wrong_line", "give a wrong line in 1% of the stacks", WrongLine,
     "the call graph and the profile do not both have lines"},
    {"wrong_file", "give a wrong file in 1% of the stacks", WrongFile,
     "the call graph and the profile do not both have files"},
    {"wrong_thread_name", "give a wrong thread name to 1% of the samples", WrongThreadName,
     kNotInWholeProfile},
    {"phantom_samples", "add 10% of samples outside the workload", PhantomSamples,
     kNotInWholeProfile},
    {"phantom_leaf", "add a leaf to 10% of the stacks", PhantomLeaf, kNoWholeStacks},
    {"lose_start", "lose the first 0.3 s", LoseStart, kNoWholeRound},
    {"lose_end", "lose the last 0.3 s", LoseEnd, kNoWholeRound},
    {"stale_stacks", "report each stack 0.3 s late", StaleStacks, kNoWholeRound},
    {"wrong_thread_ids", "give wrong thread ids", WrongThreadIds, kNotInWholeProfile},
    {"wrong_period", "state twice the period", WrongPeriod,
     "no sample_rate with an interval is checked against a period"},
    {"wrong_counts", "count each sample twice", WrongCounts,
     "no sample_rate with an interval is checked against a sample count"},
    {"wrong_duration", "state half the duration", WrongDuration, kNotInWholeProfile},
    {"wrong_date", "date the profile an hour early", WrongDate, kNotInWholeProfile},
    {"wrong_class", "put each function into another class", WrongClass,
     "no call graph has files or classes"},
    {"wrong_folder", "put each file into another folder", WrongFolder,
     "the call graph and the profile do not both have folders"},
    {"negative_values", "write a negative value", NegativeValues, kNotInWholeProfile},
});

static_assert(std::ranges::equal(kFaults, kFaultNames, {}, &Fault::name));

bool HasSamples(const Profile& profile) {
  return std::ranges::any_of(profile.segments, [](const Segment& s) { return s.size() > 0; });
}

}  // namespace

std::span<const Fault> Faults() { return kFaults; }

std::vector<const Profile*> AuditedRun::ProfilesOf(const Block& block) const {
  std::vector<const Profile*> profiles;
  for (const std::string& name : folder.Select(block.file_regex)) {
    const auto found = files.find(name);
    if (found == files.end()) continue;
    for (const Profile& record : *found->second) profiles.push_back(&record);
  }
  if (expectation.allow_first_profile_failure && !block.merge_files && profiles.size() > 1) {
    profiles.erase(profiles.begin());
  }
  return profiles;
}

LoadedFiles EditRun(const LoadedFiles& files,
                    const std::function<SampleEditor(const Profile&)>& editor_for) {
  LoadedFiles edited;
  for (const auto& [name, records] : files) {
    auto copies = std::make_shared<std::vector<Profile>>();
    for (const Profile& record : *records) {
      Profile copy = Rewrite(record, DeriveGapsAgain(record, editor_for(record)));
      if (HasSamples(copy) || !HasSamples(record)) copies->push_back(std::move(copy));
    }
    if (!copies->empty()) edited.emplace(name, std::move(copies));
  }
  return edited;
}

LoadedFiles EditCopies(const LoadedFiles& files, const std::function<void(Profile&)>& edit) {
  LoadedFiles edited;
  for (const auto& [name, records] : files) {
    auto copies = std::make_shared<std::vector<Profile>>(*records);
    std::ranges::for_each(*copies, edit);
    edited.emplace(name, std::move(copies));
  }
  return edited;
}

}  // namespace stackproof
