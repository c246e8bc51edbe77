// See process/probe.h.

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "analysis/support/text.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/escaping_links.h"
#include "gtest_scenarios/process/observer.h"
#include "gtest_scenarios/process/probe.h"

namespace stackproof {
namespace {

// As a shell gives them.
constexpr int kExitCannotStart = 127;
constexpr int kExitBySignal = 128;

// The runner names cores of its own machine, which this one may not have.
void MoveToLike(std::string_view listed) {
  const Cores allowed = OwnCores();
  Cores wanted;
  for (const std::string_view word : Split(listed, ',')) {
    if (const auto core = ParseInteger<unsigned>(word)) wanted.push_back(*core);
  }
  std::ranges::sort(wanted);
  if (!std::ranges::includes(allowed, wanted)) {
    for (unsigned& core : wanted) core = allowed[core % allowed.size()];
  }
  if (!wanted.empty()) MoveTo(wanted);
}

pid_t StartCommand(char** command, const sigset_t& blocked) {
  const pid_t child = fork();
  if (child != 0) return child;
  setpgid(0, 0);  // So that what it sends to its own group does not reach us.
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  execvp(*command, command);
  std::cerr << "cannot start " << *command << ": " << std::strerror(errno) << '\n';
  _exit(kExitCannotStart);
}

// Returns the exit code.
int Follow(char** command, Observer& observer, const fs::path& gate, long milliseconds) {
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGTERM, kOpenGateSignal}) sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  const pid_t child = StartCommand(command, before);
  if (child < 0) return kExitCannotStart;
  for (long pause = 1;; pause = std::min(2 * pause, milliseconds)) {
    const timespec timeout = {0, pause * 1'000'000};
    const int signal = sigtimedwait(&awaited, nullptr, &timeout);
    // It stays a zombie, so that the last look still finds its CPU time.
    siginfo_t end = {};
    waitid(P_PID, static_cast<id_t>(child), &end, WEXITED | WNOHANG | WNOWAIT);
    const bool was_at_gate = observer.has_reached_gate();
    observer.Look();
    if (end.si_pid != 0) return end.si_status + (end.si_code == CLD_EXITED ? 0 : kExitBySignal);
    if (signal == SIGTERM) return kExitBySignal + SIGTERM;
    if (signal == kOpenGateSignal) unlink(gate.c_str());
    if (!was_at_gate && observer.has_reached_gate()) std::cout << kAtGateLine << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  using namespace stackproof;
  constexpr int kCommandAt = 6;
  if (argc < kCommandAt) return kExitCannotStart;
  const fs::path folder = argv[2];
  MoveToLike(argv[5]);
  Observer observer(argv[3], folder);
  const int code = argc == kCommandAt ? 0
                                      : Follow(argv + kCommandAt, observer, folder / kGateFileName,
                                               ParseInteger<long>(argv[4]).value_or(1));
  std::ofstream(argv[1]) << StoredObservation(observer.Finish());
  try {
    AnchorEscapingLinks(folder, folder);
  } catch (const fs::filesystem_error& error) {
    std::cerr << error.what() << '\n';  // The copy will say whether that matters.
  }
  return code;
}
