// The little that we need to know about a Dockerfile.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct DockerfileFacts {
  std::map<std::string, std::string> args;  // Each ARG, with its first default.
  bool starts_run = false;                  // Its CMD or ENTRYPOINT is a program called `run`.
  std::optional<int> run_seconds;           // Its own EXECUTION_TIME_SEC.

  // What a build reads besides the file itself.
  std::vector<std::string> images;   // After FROM and --from, with variables unexpanded.
  std::vector<std::string> stages;   // Its own, in lower case. `images` may name them.
  std::vector<std::string> sources;  // Globs in the context, or "." for all of it.
  bool has_triggers = false;         // A build that starts from it may copy anything, by ONBUILD.
  bool is_opaque = false;            // It may add a URL, so only the engine can tell what changed.
};

DockerfileFacts ParseDockerfile(std::string bytes);
DockerfileFacts ReadDockerfile(const fs::path& path);

}  // namespace stackproof
