// An outline as source code, with the call graph of that very text.
#pragma once

#include "analysis/expectation/call_graph.h"
#include "gtest_scenarios/programs/outline.h"

namespace stackproof {

struct Style {
  Form form = Form::kCell;
  WorkKind work = WorkKind::kTime;
  bool shows_inlined_frames = true;  // Of the profiler that the graph is for.
};

struct Program {
  std::string file_name;
  std::string text;
  ProgramCalls calls;
};

// Both forms have their functions on the same lines.
Program Render(const Outline& outline, const Language& language, const Style& style);

// Writes it and its calls.json, and gives the program's path.
fs::path Save(const Program& program, const fs::path& folder);

}  // namespace stackproof
