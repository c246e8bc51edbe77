// The flags of stackproof-scenarios that are not GoogleTest's. docs/cli.md lists them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

struct PassFlags {
  std::vector<std::string> names;   // Regexes, of which one must be found in a test's name.
  std::vector<std::string> labels;  // Regexes, each of which must be found in one of its labels.
  std::vector<std::string> excluded_names;
  std::vector<std::string> excluded_labels;
  size_t shard = 0;  // From 0.
  size_t shards = 1;
  std::optional<size_t> jobs;  // The most tests at once.
  fs::path junit;
  bool stops_on_failure = false;
  bool only_lists = false;
  bool resumes = false;
  bool wants_pass = false;  // Each test is to be a process of its own.
};

// An argument that is none of them is an InputError.
PassFlags ParsePassFlags(std::span<const std::string> arguments);

// A line for each, for --help.
std::string DescribePassFlags();

}  // namespace stackproof
