// What a container engine says it is. Its name does not tell: podman-docker is called docker.
#pragma once

#include <string>
#include <vector>

#include "analysis/support/file.h"
#include "gtest_scenarios/process/machine_facts.h"

namespace stackproof {

struct EngineFacts {
  bool is_podman = false;
  bool is_rootless = false;
  bool has_selinux = false;
  bool remaps_users = false;  // Docker's userns-remap.
  bool can_pin = true;        // It has the cpuset controller.
  bool is_near = true;        // Its containers run on our kernel, and our /proc shows them.
  int64_t cpus = 0;           // 0 if it does not say.
  std::string kernel;         // Its release.
};

// An engine that does not answer is an InputError.
EngineFacts AskEngine(const fs::path& program);

// This machine, as a container finds it: without root's capabilities, which allow perf events.
MachineFacts FactsForContainers();

// What the image's ENTRYPOINT and CMD start. An image with neither is an InputError.
std::vector<std::string> AskCommandOf(const fs::path& program, const std::string& image);

}  // namespace stackproof
