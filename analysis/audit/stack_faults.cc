// Faults of unwinding and symbolization: every amount is right, and the stacks are not.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "analysis/audit/block_view.h"
#include "analysis/audit/faults.h"
#include "analysis/expectation/overlap.h"

namespace stackproof {
namespace {

using Frames = std::vector<FrameId>;
using StackEdit = void (*)(Frames&, ProfileBuilder&);

// Whether the edit alters a stack that has samples and that a regex picks out from the others.
bool BreaksANamedStack(const AuditedRun& subject, StackEdit edit) {
  for (const Block& block : subject.expectation.blocks) {
    for (const Profile* profile : subject.ProfilesOf(block)) {
      const auto view = BlockView::Of(*profile, block);
      // Edits name new frames through a builder, whose ids must not collide with the profile's.
      ProfileBuilder scratch;
      for (uint32_t i = 0; i < profile->frames.size(); ++i) {
        scratch.Frame(profile->NameOf(FrameId{i}), profile->FileOf(FrameId{i}));
      }
      for (const Entry& entry : block.entries) {
        for (const std::string& regex : {entry.selector.regex, entry.of ? entry.of->regex : ""}) {
          if (!view || MatchesEveryStack(regex)) continue;
          for (const StackId stack : view->matches()[regex]) {
            if (view->series().SamplesOf(stack).empty()) continue;
            const auto before = profile->stacks[stack];
            Frames after(before.begin(), before.end());
            edit(after, scratch);
            if (!std::ranges::equal(before, after)) return true;
          }
        }
      }
    }
  }
  return false;
}

std::vector<Mutant> EditStacks(const AuditedRun& subject, StackEdit edit) {
  if (!BreaksANamedStack(subject, edit)) return {};
  const auto editor_for = [edit](const Profile& profile) -> SampleEditor {
    return [edit, &profile, done = std::unordered_map<StackId, StackId>()](
               ProfileBuilder& builder, SampleEdit& sample) mutable {
      const auto [result, is_new] = done.try_emplace(sample.stack);
      if (is_new) {
        Frames frames(profile.stacks[sample.stack].begin(), profile.stacks[sample.stack].end());
        edit(frames, builder);
        result->second = builder.Stack(frames);
      }
      sample.stack = result->second;
    };
  };
  return {{.harm = HarmTest::kCertain,
           .make = [&subject, editor_for] { return EditRun(subject.files, editor_for); }}};
}

}  // namespace

std::vector<Mutant> SkipCaller(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, ProfileBuilder&) {
    if (frames.size() >= 2) frames.erase(frames.end() - 2);
  });
}

std::vector<Mutant> CutRoots(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, ProfileBuilder&) {
    frames.erase(frames.begin(), frames.begin() + std::ssize(frames) / 2);
  });
}

std::vector<Mutant> ReverseStacks(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, ProfileBuilder&) { std::ranges::reverse(frames); });
}

std::vector<Mutant> LoseSymbols(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, ProfileBuilder& builder) {
    for (FrameId& frame : frames) frame = builder.Frame(fmt::format("0x{:06}", Index(frame)));
  });
}

}  // namespace stackproof
