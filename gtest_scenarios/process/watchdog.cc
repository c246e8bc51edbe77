#include "gtest_scenarios/process/watchdog.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace stackproof {
namespace {

// Runs after a fork in a program with threads, so it may only make system calls.
[[noreturn]] void StandGuard(int pipe, pid_t group, char* const* command) {
  dup2(pipe, STDIN_FILENO);
  const int null = open("/dev/null", O_WRONLY);
  dup2(null, STDOUT_FILENO);
  dup2(null, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  char word = 0;
  ssize_t got = 0;
  do {
    got = read(STDIN_FILENO, &word, 1);
  } while (got < 0 && errno == EINTR);
  if (got == 0) {
    kill(-group, SIGKILL);
    if (*command != nullptr) execv(*command, command);
  }
  _exit(0);
}

}  // namespace

Watchdog::Watchdog(pid_t group, const std::vector<std::string>& command) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  // A socket, because writing to one need not raise SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  // Twice, so that whoever kills our descendants does not find it among them.
  const pid_t middle = fork();
  if (middle == 0) {
    setsid();
    if (fork() == 0) StandGuard(ends[0], group, argv.data());
    _exit(0);
  }
  if (middle > 0) waitpid(middle, nullptr, 0);
  close(ends[0]);
  pipe_ = ends[1];
}

Watchdog::~Watchdog() {
  if (pipe_ < 0) return;
  send(pipe_, "", 1, MSG_NOSIGNAL);
  close(pipe_);
}

}  // namespace stackproof
