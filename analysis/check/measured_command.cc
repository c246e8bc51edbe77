#include "analysis/check/measured_command.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>

#include "analysis/support/error.h"

namespace stackproof {
namespace {

template <typename Clock>
int64_t NanosOf() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

Real NanosOf(const timeval& time) {
  return static_cast<Real>(time.tv_sec) * kNanosPerSecond + static_cast<Real>(time.tv_usec) * 1000;
}

}  // namespace

MeasuredCommand RunAndMeasure(std::vector<std::string> argv) {
  std::vector<char*> words(argv.size() + 1);
  for (size_t i = 0; i < argv.size(); ++i) words[i] = argv[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  MeasuredCommand measured = {.time = {.started_ns = NanosOf<std::chrono::system_clock>()}};
  const int64_t start = NanosOf<std::chrono::steady_clock>();
  pid_t child = 0;
  const int error = posix_spawnp(&child, words.front(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) Fail("cannot start {}: {}", argv.front(), std::generic_category().message(error));

  int status = 0;
  rusage usage = {};
  if (wait4(child, &status, 0, &usage) < 0)
    Fail("cannot wait for {}: {}", argv.front(), std::generic_category().message(errno));
  measured.wall_ns = static_cast<Real>(NanosOf<std::chrono::steady_clock>() - start);
  measured.time.ended_ns = NanosOf<std::chrono::system_clock>();
  measured.cpu_ns = NanosOf(usage.ru_utime) + NanosOf(usage.ru_stime);
  if (WIFSIGNALED(status)) {
    measured.failure = fmt::format("the command was killed by signal {}", WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    measured.failure = fmt::format("the command exited with code {}", WEXITSTATUS(status));
  }
  return measured;
}

}  // namespace stackproof
