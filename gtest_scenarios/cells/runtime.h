// A folder of _workloads as plain data. docs/behaviours.md says what each key of runtime.json
// means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/file.h"
#include "gtest_scenarios/cells/vocabulary.h"

namespace stackproof {

// In a pattern of runtime.json, it stands for the name of a function or a file.
inline constexpr std::string_view kNameBlank = "{name}";

struct Runtime {
  // How to find a call graph's functions in the workloads.
  struct Source {
    std::string definition;
    std::string owner;
    std::string call = R"((^|[^\pL\d_]){name}\s*\()";
    std::vector<std::string> helpers;
    std::string path;
    std::string workload_name;
  };

  fs::path folder;
  std::vector<const Mode*> modes;  // All, if it is empty.
  std::optional<Source> source;
  std::vector<std::string> owners;
  std::string warm_up;  // The harness's function that calls spin() before the workload starts.
  bool inlines = false;
  bool can_spend = false;  // Its spin() can allocate or wait instead.
  std::map<std::string, std::string> anywhere;
  std::string through;  // For the call graphs that come with a run.
};

// The file is optional. Errors name it.
Runtime ReadRuntime(const fs::path& file);

std::string WithName(std::string pattern, std::string_view name);

}  // namespace stackproof
