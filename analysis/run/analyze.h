// A folder -> results: the one path that the CLI, the plugin and the matchers share.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "analysis/expectation/expectation.h"
#include "analysis/results/run_result.h"
#include "analysis/run/run_folder.h"
#include "analysis/verdict/judge.h"

namespace stackproof {

struct AnalyzeOptions {
  bool strict = false;
  JudgeOptions judge;
  // Stands in for RunFolder::Load, for callers that hold the profiles in memory. Several threads
  // may call it at once.
  std::function<Records(const std::string& name)> load;
};

// Unreadable files become RunResult::errors, so that the other files are still judged.
RunResult Analyze(const Expectation& expectation, const RunFolder& folder,
                  const AnalyzeOptions& options = {});

// The names that any block selects, sorted.
std::vector<std::string> SelectedNames(const Expectation& expectation, const RunFolder& folder);

// An InputError names the file.
ProgramCalls LoadCallGraph(const RunFolder& folder, const std::string& name);

// Profiles held in memory, by their name in the folder.
using LoadedFiles = std::map<std::string, Records>;

// Leaves out what is not a profile. An unreadable file is an InputError.
LoadedFiles LoadFiles(const RunFolder& folder, const std::vector<std::string>& names,
                      const Adaptation& adapt = {});

// Analyzes `files`, which are already adapted, in place of what is on disk.
RunResult AnalyzeLoaded(const Expectation& expectation, const RunFolder& folder,
                        const LoadedFiles& files, AnalyzeOptions options = {});

}  // namespace stackproof
