#ifndef _WIN32

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "analysis/check/child_process.h"
#include "analysis/check/process_table.h"
#include "analysis/support/error.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace stackproof {
namespace {

Real NanosOf(const timeval& time) {
  return static_cast<Real>(time.tv_sec) * kNanosPerSecond + static_cast<Real>(time.tv_usec) * 1000;
}

// Watches until `ended` is set.
Real WaitedNanosOf(pid_t child, const std::future<void>& ended) {
  std::map<pid_t, ThreadTimes> threads;
  while (ended.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    std::vector<pid_t> family = DescendantsOf(child);
    family.push_back(child);
    for (const pid_t pid : family) {
      for (const auto& [thread, times] : ThreadsOf(pid)) threads[thread] = times;
    }
  }
  return WaitOfBusyThreads(threads) * kNanosPerSecond;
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

  std::future<Real> waited;
  std::promise<void> ended;  // Its end also ends the watching, should we fail.
  waited = std::async(std::launch::async, WaitedNanosOf, child, ended.get_future());
  int status = 0;
  rusage usage = {};
  if (wait4(child, &status, 0, &usage) < 0)
    Fail("cannot wait for {}: {}", argv.front(), std::generic_category().message(errno));
  ended.set_value();
  measured.waited_ns = waited.get();
  measured.cpu_ns = NanosOf(usage.ru_utime) + NanosOf(usage.ru_stime);
  if (WIFSIGNALED(status)) {
    measured.failure = fmt::format("the command was killed by signal {}", WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    measured.failure = fmt::format("the command exited with code {}", WEXITSTATUS(status));
  }
}

}  // namespace stackproof

#endif
