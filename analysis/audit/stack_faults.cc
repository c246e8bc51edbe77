// Faults of unwinding and symbolization: every amount is right, and the stacks are not.

#include <algorithm>
#include <unordered_map>

#include "analysis/audit/block_view.h"
#include "analysis/audit/faults.h"
#include "analysis/expectation/overlap.h"

namespace stackproof {
namespace {

using Frames = std::vector<FrameId>;
// Gives a frame that has lost its symbol.
using Stripper = std::function<FrameId(FrameId)>;
using StackEdit = void (*)(Frames&, const Stripper&);

bool ChangesNames(const Profile& profile, StackId stack, StackEdit edit) {
  const Frames before = profile.NamedFrames(stack);
  Frames after = before;
  bool strips = false;
  edit(after, [&](FrameId frame) {
    strips = true;
    return frame;
  });
  const auto name_of = [&](FrameId frame) { return profile.FunctionOf(frame).name; };
  return strips || !std::ranges::equal(before, after, {}, name_of, name_of);
}

// Whether the edit alters a stack that has samples and that a regex picks out from the others.
bool BreaksANamedStack(const AuditedRun& subject, StackEdit edit) {
  for (const Block& block : subject.expectation.blocks) {
    for (const Profile* profile : subject.ProfilesOf(block)) {
      const auto view = BlockView::Of(*profile, block, subject);
      for (const Entry& entry : block.entries) {
        for (const Selector* selector : entry.Selectors()) {
          if (!view || MatchesEveryStack(selector->regex)) continue;
          for (const StackId stack : view->StacksOf(*selector)) {
            if (!view->series().SamplesOf(stack).empty() &&
                ChangesNames(view->series().profile(), stack, edit))
              return true;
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
        Frames frames = profile.NamedFrames(sample.stack);
        edit(frames, [&](FrameId frame) { return builder.AddressFrame(Index(frame) + 1); });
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
  // Under a root, the last frames may be the runtime's or the profiler's, which nobody expects.
  if (!subject.expectation.adapt.root.empty()) {
    return EditStacks(subject, [](Frames& frames, const Stripper&) {
      if (frames.size() >= 2) frames.erase(frames.begin() + (frames.size() > 2 ? 1 : 0));
    });
  }
  return EditStacks(subject, [](Frames& frames, const Stripper&) {
    if (frames.size() >= 2) frames.erase(frames.end() - 2);
  });
}

std::vector<Mutant> CutRoots(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, const Stripper&) {
    frames.erase(frames.begin(), frames.begin() + std::ssize(frames) / 2);
  });
}

std::vector<Mutant> ReverseStacks(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, const Stripper&) { std::ranges::reverse(frames); });
}

std::vector<Mutant> LoseSymbols(const AuditedRun& subject) {
  return EditStacks(subject, [](Frames& frames, const Stripper& strip) {
    for (FrameId& frame : frames) frame = strip(frame);
  });
}

}  // namespace stackproof
