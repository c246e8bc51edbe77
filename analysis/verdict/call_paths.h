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

  bool IsOurs(FrameId frame) const { return MeaningOf(frame).is_ours; }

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
    bool is_ours = false;  // One of them is no mismatch.
  };
  // What may come next below a function, where those between may have been inlined.
  struct Below {
    std::unordered_map<const Function*, std::vector<uint64_t>> lines;  // 0 is any.
    bool is_open = false;
    bool hides_callees = false;
  };

  Below BelowOf(const std::vector<ProgramCalls::Call>& calls, bool is_open) const;
  const Below& BelowOf(const Function& function) const;
  const Meaning& MeaningOf(FrameId frame) const;
  bool MayComeAnywhere(FrameId frame) const;
  std::optional<size_t> StartOf(std::span<const FrameId> frames) const;
  PathVerdict Walk(std::span<const FrameId> frames, bool may_be_cut) const;
  PathVerdict CheckPlace(FrameId frame, const Namesake& namesake) const;
  PathVerdict CheckCallSite(FrameId caller, FrameId callee,
                            const std::vector<uint64_t>& lines) const;

  const ProgramCalls& graph_;
  const Profile& profile_;
  std::vector<Regex> anywhere_;
  std::vector<Meaning> meanings_;  // By the profile's function.
  Below top_;
  mutable std::unordered_map<const Function*, Below> below_;
  mutable std::unordered_map<FrameId, bool> is_anywhere_;
};

}  // namespace stackproof
