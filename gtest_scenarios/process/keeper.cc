#include "gtest_scenarios/process/keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string_view>
#include <system_error>
#include <utility>

#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using Ending = ProcessResult::Ending;

// The keeper runs after a fork in a program with threads, so it may not allocate or take a lock.
constexpr int kLine = STDIN_FILENO;

// False if it has no child left that it may kill. Their own children then become its.
bool KillChildren() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  const ssize_t size = read(file, list.data(), list.size());
  close(file);
  bool has_killed = false;
  std::string_view rest(list.data(), size > 0 ? static_cast<size_t>(size) : 0);
  for (size_t end = rest.find(' '); end != std::string_view::npos; end = rest.find(' ')) {
    const pid_t child = ParseInteger<pid_t>(rest.substr(0, end)).value_or(0);
    rest.remove_prefix(end + 1);
    if (child <= 0 || kill(child, SIGKILL) != 0) continue;
    waitpid(child, nullptr, 0);
    has_killed = true;
  }
  return has_killed;
}

// Reaps the orphans that have ended. Nothing while the command runs.
std::optional<ProcessResult> Reap(pid_t command) {
  for (;;) {
    siginfo_t info = {};
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
      return std::nullopt;
    if (info.si_pid == command) {
      return ProcessResult{info.si_code == CLD_EXITED ? Ending::kExited : Ending::kSignaled,
                           info.si_status};
    }
    waitpid(info.si_pid, nullptr, 0);
  }
}

[[noreturn]] void Keep(int line, pid_t command) {
  dup2(line, kLine);
  closefrom(kLine + 1);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  std::array<pollfd, 2> sources = {
      pollfd{.fd = kLine, .events = POLLIN},
      pollfd{.fd = signalfd(-1, &signals, SFD_NONBLOCK), .events = POLLIN}};
  send(kLine, &command, sizeof command, MSG_NOSIGNAL);
  while (sources[0].revents == 0) {
    signalfd_siginfo signal = {};
    while (read(sources[1].fd, &signal, sizeof signal) > 0) {
    }
    const std::optional<ProcessResult> result = Reap(command);
    if (result) {
      send(kLine, &*result, sizeof *result, MSG_NOSIGNAL);
      poll(sources.data(), 1, -1);
      break;
    }
    poll(sources.data(), sources.size(), 1000);
  }
  kill(-command, SIGKILL);
  while (KillChildren()) {
  }
  _exit(0);
}

}  // namespace

Keeper::Keeper() {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0)
    Fail("cannot make a socket: {}", std::generic_category().message(errno));
}

Keeper::~Keeper() { Release(); }

void Keeper::Split() const {
  sigset_t all;
  sigset_t earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  setpgid(0, 0);  // A signal to our group must leave it to clean up.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t command = fork();
  if (command < 0) _exit(1);
  if (command > 0) Keep(ends_[1], command);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

pid_t Keeper::Started() {
  close(std::exchange(ends_[1], -1));
  pid_t command = 0;
  if (recv(ends_[0], &command, sizeof command, MSG_WAITALL) != sizeof command)
    Fail("cannot start a process");
  return command;
}

std::optional<ProcessResult> Keeper::Result() {
  if (result_) return result_;
  ProcessResult result;
  const ssize_t size = recv(ends_[0], &result, sizeof result, MSG_DONTWAIT);
  if (size == sizeof result) result_ = result;
  // Only this signal can end the keeper early.
  if (size == 0) result_ = {Ending::kSignaled, SIGKILL};
  return result_;
}

void Keeper::Release() {
  for (int& end : ends_) {
    if (end >= 0) close(std::exchange(end, -1));
  }
}

}  // namespace stackproof
