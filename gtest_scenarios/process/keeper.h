#pragma once

#include <sys/types.h>

#include <array>
#include <optional>

#include "gtest_scenarios/process/process.h"

namespace stackproof {

// A process that stands between us and a command, and adopts every orphan of that command. So a
// daemon cannot get away, whatever it does to its session or its environment. The keeper kills all
// that it has once this object is gone, or once we are.
class Keeper {
 public:
  Keeper();
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  // For a child that has just been forked, which becomes the keeper. It returns in a child of that.
  void Split() const;

  // For the parent, once it has forked. Returns the id of the command's process.
  pid_t Started();
  // Nothing while the command runs. It stays a zombie until Release().
  std::optional<ProcessResult> Result();
  void Release();

 private:
  std::array<int, 2> ends_ = {-1, -1};  // Ours, and the keeper's.
  std::optional<ProcessResult> result_;
};

}  // namespace stackproof
