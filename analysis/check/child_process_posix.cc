#ifndef _WIN32

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/check/child_process.h"
#include "analysis/support/error.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace stackproof {
namespace {

Real NanosOf(const timeval& time) {
  return static_cast<Real>(time.tv_sec) * kNanosPerSecond + static_cast<Real>(time.tv_usec) * 1000;
}

}  // namespace

void RunChild(std::vector<std::string> argv, MeasuredCommand& measured) {
  std::vector<char*> words(argv.size() + 1);
  for (size_t i = 0; i < argv.size(); ++i) words[i] = argv[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words.front(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) Fail("cannot start {}: {}", argv.front(), std::generic_category().message(error));

  int status = 0;
  rusage usage = {};
  if (wait4(child, &status, 0, &usage) < 0)
    Fail("cannot wait for {}: {}", argv.front(), std::generic_category().message(errno));
  measured.cpu_ns = NanosOf(usage.ru_utime) + NanosOf(usage.ru_stime);
  if (WIFSIGNALED(status)) {
    measured.failure = fmt::format("the command was killed by signal {}", WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    measured.failure = fmt::format("the command exited with code {}", WEXITSTATUS(status));
  }
}

}  // namespace stackproof

#endif
