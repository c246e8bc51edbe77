#include "gtest_scenarios/process/file_lock.h"

#include <sys/file.h>

#include <chrono>
#include <thread>

#include "gtest_scenarios/process/interrupt.h"

namespace stackproof {

FileLock Lock(const fs::path& path, bool is_shared) {
  FileLock file(std::fopen(path.c_str(), "ae"), std::fclose);
  while (file && flock(fileno(file.get()), (is_shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 &&
         errno == EWOULDBLOCK && !IsInterrupted()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return file;
}

}  // namespace stackproof
