// A lock that holds between processes, and ends with the one that has it.
#pragma once

#include <cstdio>
#include <memory>

#include "analysis/support/file.h"

namespace stackproof {

using FileLock = std::unique_ptr<FILE, int (*)(FILE*)>;

// Waits for it, unless there is an interrupt. Null if the file cannot be made.
FileLock Lock(const fs::path& path, bool is_shared = false);

}  // namespace stackproof
