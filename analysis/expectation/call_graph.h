// calls.json: the calls that a program can make. docs/calls.md says what each key means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/json_output.h"
#include "analysis/support/json_tree.h"

namespace stackproof {

struct ProgramCalls {
  struct Call {
    std::string to;
    uint64_t line = 0;  // 0 if it is not known.
  };
  struct Function {
    std::string name;  // Its key, unless it says otherwise.
    std::vector<std::string> owners;
    std::string file;
    Bounds lines;
    std::vector<Call> calls;
    std::string through;    // A regex for the frames that may stand between it and a callee.
    std::string construct;  // That of the language by which it is reached.
    bool is_open = false;
    bool may_be_inlined = false;
    bool is_common = false;  // Stacks outside the graph may have it, or a namesake.
  };

  std::vector<std::string> roots;
  std::map<std::string, Function> functions;
  std::map<std::string, std::string> anywhere;  // A regex for each kind of frame.
  std::optional<uint64_t> max_depth;
  std::string work;  // The function in which each of its callers does as much as any other.
};

// An unknown key, root or callee is an InputError with its place.
ProgramCalls ReadCallGraph(const JsonNode& root);
std::map<std::string, std::string> ReadFramesAnywhere(const JsonNode* node);
std::string ReadFramesBetween(const JsonNode* node);

// Adds to its `through`.
void AllowThrough(const std::string& regex, ProgramCalls::Function& caller);

Json CallGraphJson(const ProgramCalls& graph);

}  // namespace stackproof
