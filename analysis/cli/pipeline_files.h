// The files with which GitHub or GitLab tests a suite on each change. docs/ci.md describes them.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct PipelineOptions {
  std::string service;     // "github" or "gitlab".
  std::string repository;  // OWNER/NAME of stackproof on GitHub. Empty for that of this release.
  std::string tarball;     // A URL or a file, in place of the release's.
};

struct PipelineFiles {
  std::vector<std::pair<fs::path, std::string>> files;  // None of them exists yet.
  std::string next_steps;
};

// For the suite in the working folder. They go to the root of the git repository around it.
PipelineFiles PlanPipeline(const PipelineOptions& options);

}  // namespace stackproof
