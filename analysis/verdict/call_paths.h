// Whether a stack is a path through a program's call graph, and if not, why.
#pragma once

#include <optional>
#include <unordered_map>

#include "analysis/expectation/call_graph.h"
#include "analysis/profile/profile.h"
#include "analysis/support/regex.h"

namespace stackproof {

// A stack with several faults has the first of them in this order.
enum class PathFault : uint8_t {
  kNoRoot,
  kWrongCaller,
  kPhantomFrame,
  kWrongFile,
  kWrongClass,
  kWrongLine,
  kNone,
};

std::string_view NameOf(PathFault fault);

struct PathVerdict {
  PathFault fault = PathFault::kNone;
  std::string why;
};

class CallPaths {
 public:
  // Both must outlive it. `profile` has its full names.
  CallPaths(const ProgramCalls& graph, const Profile& profile);

  // Nothing if the stack has none of the graph's functions.
  std::optional<PathVerdict> Check(StackId stack) const;

  // The same for a part of a stack, which may start at any function. Where the stack goes on, the
  // line of the part's last frame is that of the next part's call.
  PathVerdict CheckPart(std::span<const FrameId> frames, bool goes_on) const {
    return Walk(frames, true, goes_on);
  }

  bool IsOurs(FrameId frame) const { return MeaningOf(frame).is_ours; }
  // The same, or one of its common functions.
  bool IsListed(FrameId frame) const;
  bool CanBe(FrameId frame, const ProgramCalls::Function& function) const;
  // Null unless the frame can be only this one of the graph's functions.
  const ProgramCalls::Function* FunctionAt(FrameId frame) const;

  // Whether any frame of the graph's functions has a line that the graph could contradict.
  bool CanCheckLines() const;

 private:
  using Function = ProgramCalls::Function;

  // A function that has a frame's bare name. Its file or class may still be another.
  struct Namesake {
    const Function* function;
    PathFault mismatch;
  };
  struct Meaning {
    std::vector<Namesake> namesakes;
    bool is_ours = false;  // One of them is no mismatch, and is not common.
  };
  // What may come next below a function, where those between may have been inlined.
  struct Below {
    std::unordered_map<const Function*, std::vector<uint64_t>> lines;  // 0 is any.
    std::vector<const Regex*> through;
    bool is_open = false;
    bool hides_callees = false;
  };

  // One way to read the frames so far.
  struct Path {
    const Below* below;
    std::optional<FrameId> caller;
    PathVerdict verdict;
  };

  Below Gather(const Function& caller) const;
  const Below& BelowOf(const Function& function) const;
  const Meaning& MeaningOf(FrameId frame) const;
  std::string TextOf(FrameId frame) const;
  bool MayComeAnywhere(FrameId frame) const;
  std::vector<Path> Follow(std::span<const Path> paths, FrameId frame, bool may_be_cut,
                           bool checks_place) const;
  std::optional<size_t> StartOf(std::span<const FrameId> frames) const;
  PathVerdict Walk(std::span<const FrameId> frames, bool may_be_cut, bool goes_on = false) const;
  PathVerdict CheckPlace(FrameId frame, const Namesake& namesake) const;
  PathVerdict CheckCallSite(FrameId caller, FrameId callee,
                            const std::vector<uint64_t>& lines) const;

  const ProgramCalls& graph_;
  const Profile& profile_;
  std::vector<Regex> anywhere_;
  std::vector<Meaning> meanings_;  // By the profile's function.
  std::unordered_map<std::string, Regex> through_;
  Below top_;
  mutable std::unordered_map<const Function*, Below> below_;
  mutable std::unordered_map<FrameId, bool> is_anywhere_;
};

}  // namespace stackproof
