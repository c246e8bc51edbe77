// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may
// disturb.

#include <dirent.h>
#include <sys/epoll.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <csignal>

#include "../mix.h"

namespace {

constexpr int kRounds = 20;
constexpr int kBlockMillis = 10;
constexpr unsigned kTimerSeconds = 1000;

std::atomic<int> received = 0;

// Negative if the listing failed.
int CountEntries() {
  DIR* folder = opendir("/usr/bin");
  if (folder == nullptr) return -1;
  int count = 0;
  errno = 0;
  while (readdir(folder) != nullptr) ++count;
  if (errno != 0) count = -1;
  closedir(folder);
  return count;
}

// False if a profiler that started from outside has taken the timer already.
bool SetOwnSignals() {
  const auto count = [](int) { ++received; };
  std::signal(SIGUSR1, count);
  itimerval timer{};
  getitimer(ITIMER_REAL, &timer);
  if (timer.it_value.tv_sec != 0 || timer.it_value.tv_usec != 0) return false;
  std::signal(SIGALRM, count);
  alarm(kTimerSeconds);
  return true;
}

// Before the hook starts the profiler.
const int kEntries = CountEntries();
const bool kHasTimer = SetOwnSignals();

void Note(const char* fact, bool happened) { truth::figures.Add(fact, happened ? 1 : 0); }

std::array<int, 2> OpenPipe() {
  std::array<int, 2> ends{};
  truth::Check(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe");
  return ends;
}

bool IsReadCut() {
  const std::array<int, 2> ends = OpenPipe();
  std::jthread writer = StartThread("writer", [&] {
    spin(int64_t{kBlockMillis} * 1'000'000);
    truth::Check(write(ends[1], "x", 1) == 1, "write");
  });
  char byte = 0;
  const bool is_cut = read(ends[0], &byte, 1) != 1;
  writer.join();
  for (const int end : ends) close(end);
  return is_cut;
}

void Block() {
  const int nothing = epoll_create1(EPOLL_CLOEXEC);
  epoll_event event{};
  for (int round = 0; round < kRounds; ++round) {
    Note("rounds", true);
    Note("cut_sleeps", usleep(kBlockMillis * 1000) != 0);
    Note("cut_waits", epoll_wait(nothing, &event, 1, kBlockMillis) != 0);
    Note("cut_reads", IsReadCut());
    Note("bad_listings", CountEntries() != kEntries);
  }
}

bool IsChildBad() {
  const char* folder = std::getenv("STACKPROOF_WORKLOADS");
  const std::string program = std::string(folder != nullptr ? folder : ".") + "/child";
  const std::array<int, 2> ends = OpenPipe();
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    execl(program.c_str(), "child", nullptr);
    _exit(1);
  }
  close(ends[1]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  std::array<char, 64> output{};
  return read(ends[0], output.data(), output.size() - 1) < 0 ||
         std::string(output.data()) != "counted\n" || !WIFEXITED(status) ||
         WEXITSTATUS(status) != 7;
}

bool AreSignalsWrong() {
  std::raise(SIGUSR1);
  if (kHasTimer) std::raise(SIGALRM);
  return received != (kHasTimer ? 2 : 1);
}

}  // namespace

FRAME void workload() {
  const char* brief = std::getenv("STACKPROOF_BRIEF");
  if (brief != nullptr && *brief != 0) {
    spin(100'000'000);
  } else {
    mix();
    MEASURE("blocked", Block());
    MEASURE("blocked", Note("bad_children", IsChildBad()));
    Note("wrong_signals", AreSignalsWrong());
    Note("lost_timers", !kHasTimer || alarm(0) < kTimerSeconds / 2);
  }
  std::puts("the workload has ended");
}
