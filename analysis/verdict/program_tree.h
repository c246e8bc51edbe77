// A call graph in which each function has one caller, but for the one that does the work. So a
// frame tells the whole true stack, and a stack that differs can be blamed call by call.
#pragma once

#include <algorithm>

#include "analysis/verdict/call_paths.h"

namespace stackproof {

class ProgramTree {
 public:
  using Function = ProgramCalls::Function;

  // A piece of a stack, from one function to the next that it truly leads to.
  struct Part {
    // Several, where frames are missing or astray. That of a plain call is empty.
    std::vector<std::string_view> constructs;
    PathVerdict verdict;
    bool is_last = false;

    bool Has(std::string_view construct) const {
      return std::ranges::count(constructs, construct) > 0;
    }
  };
  struct Reading {
    const Function* deepest = nullptr;  // Null if no frame tells where it is.
    bool is_at_work = false;            // It ends in the work.
    std::vector<Part> parts;
  };

  // Both must outlive it.
  ProgramTree(const ProgramCalls& graph, const CallPaths& paths);

  Reading Read(std::span<const FrameId> frames, bool is_possible) const;

  bool Works(const Function& function) const;
  // The nearest caller that calls the work too. Null if there is none.
  const Function* WorkerAbove(const Function& function) const;
  // From the root, and on to the nearest work if it is at work.
  std::string TrueStack(const Function& deepest, bool is_at_work) const;

 private:
  const Function* CallerOf(const Function* function) const;
  std::vector<const Function*> CalleesAmong(const Function& caller,
                                            std::span<const FrameId> frames) const;
  bool Leads(const Function* above, const Function* below) const;

  const ProgramCalls& graph_;
  const CallPaths& paths_;
  const Function* work_;
  std::unordered_map<const Function*, const Function*> callers_;
};

}  // namespace stackproof
