// Faults in what `whole_profile`, `whole_round` and `sample_rate` watch. Each is tried only there.

#include <algorithm>

#include "analysis/audit/faults.h"
#include "analysis/audit/workload_view.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"

namespace stackproof {
namespace {

constexpr Real kLostSeconds = 0.3;

template <typename Assertion>
const Assertion* Watching(const AuditedRun& subject) {
  return subject.workload ? FirstOf<Assertion>(subject.workload->block().assertions) : nullptr;
}

WholeProfile WholeProfileOf(const AuditedRun& subject) {
  const auto* whole = Watching<WholeProfile>(subject);
  return whole == nullptr ? WholeProfile() : *whole;
}

std::vector<Mutant> InEverySegment(const AuditedRun& subject,
                                   const std::function<void(Profile&, Segment&)>& edit) {
  return {{.harm = HarmTest::kSmall, .make = [&subject, edit] {
             return EditCopies(subject.files, [&](Profile& profile) {
               for (Segment& segment : profile.segments) edit(profile, segment);
             });
           }}};
}

std::vector<Mutant> Relabel(const AuditedRun& subject, Real fraction, std::string_view key,
                            const std::string& value) {
  const auto edit = [key = std::string(CanonicalKey(key)), value](
                        ProfileBuilder& builder, SampleEdit& sample, const LooseStack&) {
    const auto own = builder.tables().label_sets[sample.labels];
    std::vector<Label> labels(own.begin(), own.end());
    std::erase_if(labels,
                  [&](const Label& label) { return builder.tables().Text(label.key) == key; });
    labels.push_back(builder.TextLabel(key, value));
    sample.labels = builder.LabelSet(std::move(labels));
  };
  return {SmallFault(subject.workload, {fraction, edit})};
}

// The first or last round gives up so many seconds to the stack that `edit` makes.
std::vector<Mutant> TakeFromAnEnd(const AuditedRun& subject, bool is_first, const LooseEdit& edit) {
  if (!subject.workload) return {};
  for (const Entry& entry : subject.workload->block().entries) {
    const auto* whole = FirstOf<WholeRound>(entry.assertions);
    if (whole == nullptr || whole->is_first != is_first) continue;
    std::map<uint32_t, Real> seconds;
    for (const MeasuredPart& part : subject.truth.parts()) {
      if (const auto amount = part.AmountIn(whole->truth_key); amount && part.round > 0)
        seconds[part.round] += *amount / kNanosPerSecond;
    }
    if (seconds.empty()) continue;
    const auto [round, length] = is_first ? *seconds.begin() : *seconds.rbegin();
    Entry of_round = entry;
    of_round.selector.labels.push_back(
        {.key = std::string(kRoundKey), .values = {std::to_string(round)}});
    const WorkloadView::Part part = {std::min<Real>(kLostSeconds / length, 1), EditingFrames(edit)};
    return {{.harm = HarmTest::kSmall, .make = [view = subject.workload, of_round, part] {
               return view->Harm({part.fraction, part.edit, &of_round});
             }}};
  }
  return {};
}

}  // namespace

std::vector<Mutant> LoseStart(const AuditedRun& subject) {
  return TakeFromAnEnd(subject, true, [](LooseStack& stack) { stack.frames.clear(); });
}

std::vector<Mutant> LoseEnd(const AuditedRun& subject) {
  return TakeFromAnEnd(subject, false, [](LooseStack& stack) { stack.frames.clear(); });
}

// Every stack comes late, so the end of the last round is never seen, and the start-up takes its
// time. With timestamps, each is also later than its stack.
std::vector<Mutant> StaleStacks(const AuditedRun& subject) {
  std::vector<Mutant> mutants =
      TakeFromAnEnd(subject, false, [](LooseStack& stack) { stack.frames = {{"start_up"}}; });
  for (Mutant& mutant : mutants) {
    mutant.make = [make = mutant.make] {
      return EditCopies(make(), [](Profile& profile) {
        for (Segment& segment : profile.segments) {
          for (int64_t& time : segment.timestamps)
            time += time == kNoTimestamp ? 0 : static_cast<int64_t>(kLostSeconds * kNanosPerSecond);
        }
      });
    };
  }
  return mutants;
}

std::vector<Mutant> PhantomSamples(const AuditedRun& subject) {
  const WholeProfile whole = WholeProfileOf(subject);
  if (!whole.os_ns || !subject.workload->block().has_intervals) return {};
  const auto edit = EditingFrames([](LooseStack& stack) { stack.frames = {{"phantom"}}; });
  Mutant mutant = SmallFault(subject.workload, {.fraction = 0.1, .edit = edit, .is_added = true});
  // The workload may run in short threads or tasks, whose whole lives nothing measures. In a long
  // one the fault moves the total past its tolerance, and so never comes to this waiver.
  if (!whole.total_by.empty())
    mutant.waiver = "Even with this fault, no thread or task has more time than the OS measured.";
  return {mutant};
}

std::vector<Mutant> WrongThreadName(const AuditedRun& subject) {
  const std::string label = WholeProfileOf(subject).thread_name_label;
  return label.empty() ? std::vector<Mutant>() : Relabel(subject, 0.01, label, "another");
}

std::vector<Mutant> WrongThreadIds(const AuditedRun& subject) {
  if (!WholeProfileOf(subject).has_thread_ids) return {};
  return Relabel(subject, 1, kThreadIdKey, "987654321");
}

std::vector<Mutant> WrongPeriod(const AuditedRun& subject) {
  if (Watching<SampleRate>(subject) == nullptr) return {};
  const auto has_period = [](const Profile* profile) {
    return std::ranges::any_of(profile->segments,
                               [](const Segment& one) { return one.period.has_value(); });
  };
  if (std::ranges::none_of(subject.ProfilesOf(subject.workload->block()), has_period)) return {};
  return InEverySegment(subject, [](Profile&, Segment& segment) {
    if (segment.period) segment.period->amount *= 2;
  });
}

std::vector<Mutant> WrongCounts(const AuditedRun& subject) {
  if (Watching<SampleRate>(subject) == nullptr) return {};
  const auto count_type = [&block = subject.workload->block()](const Profile& profile) {
    const auto choice = ChooseType(profile, block.profile_type);
    return choice ? EventCountType(profile, choice->type) : std::nullopt;
  };
  if (std::ranges::none_of(
          subject.ProfilesOf(subject.workload->block()),
          [&](const Profile* profile) { return count_type(*profile).has_value(); }))
    return {};
  return InEverySegment(subject, [count_type](Profile& profile, Segment& segment) {
    const auto type = count_type(profile);
    const auto column = type ? segment.ColumnOf(*type) : std::nullopt;
    for (size_t row = 0; column && row < segment.size(); ++row)
      segment.values[row * segment.types.size() + *column] *= 2;
  });
}

std::vector<Mutant> WrongDuration(const AuditedRun& subject) {
  if (!WholeProfileOf(subject).duration_sec.is_set()) return {};
  return InEverySegment(subject, [](Profile&, Segment& segment) { segment.span.duration_ns /= 2; });
}

std::vector<Mutant> WrongDate(const AuditedRun& subject) {
  if (!WholeProfileOf(subject).start_unix_sec.is_set()) return {};
  return InEverySegment(subject, [](Profile&, Segment& segment) {
    if (segment.span.start_ns) *segment.span.start_ns -= 3600 * kNanosPerSecond;
  });
}

// One that another sample makes up for, so that no sum shows it.
std::vector<Mutant> NegativeValues(const AuditedRun& subject) {
  if (Watching<WholeProfile>(subject) == nullptr) return {};
  return InEverySegment(subject, [](Profile&, Segment& segment) {
    for (const int64_t value : {-1, 1}) {
      if (segment.size() == 0) continue;
      segment.Add(segment.stacks[0], segment.label_sets[0],
                  std::vector(segment.types.size(), value), segment.Timestamp(0), segment.Reach(0));
    }
  });
}

}  // namespace stackproof
