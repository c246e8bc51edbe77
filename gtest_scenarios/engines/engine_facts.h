// What a container engine says it is. Its name does not tell: podman-docker is called docker.
#pragma once

#include "analysis/support/file.h"

namespace stackproof {

struct EngineFacts {
  bool is_podman = false;
  bool is_rootless = false;
  bool has_selinux = false;
  bool remaps_users = false;  // Docker's userns-remap.
  bool can_pin = true;        // It has the cpuset controller.
};

// An engine that does not answer is an InputError.
EngineFacts AskEngine(const fs::path& program);

}  // namespace stackproof
