// The only file that includes Boost.Process, which is slow to compile.

#include "gtest_scenarios/process/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#define BOOST_PROCESS_USE_STD_FS
// Boost 1.86 moved this interface into v1.
#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/start_dir.hpp>
namespace bp = boost::process;
#endif

#include "analysis/check/process_table.h"
#include "analysis/support/error.h"
#include "analysis/support/log_tail.h"
#include "analysis/support/temp_folder.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/process/keeper.h"
#include "gtest_scenarios/process/log_limit.h"
#include "gtest_scenarios/process/secrets.h"
#include "gtest_scenarios/process/watchdog.h"

namespace stackproof {
namespace {

using Clock = std::chrono::steady_clock;
using Ending = ProcessResult::Ending;
using namespace std::chrono_literals;

constexpr double kProgressEverySeconds = 10;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

bp::child Start(const ProcessSpec& spec, const Keeper* keeper) {
  const std::unique_ptr<FILE, int (*)(FILE*)> log(std::fopen(spec.log.c_str(), "ae"), std::fclose);
  if (!log) Fail("{}: cannot write: {}", spec.log.string(), std::generic_category().message(errno));
  bp::environment env = boost::this_process::environment();
  for (const auto& [name, value] : spec.env) env.set(name, value);
  for (const auto& [name, value] : spec.secret_env) env.set(name, value);
  const fs::path folder = spec.working_folder.empty() ? "." : spec.working_folder;
  std::error_code error;
  bp::child child(
      bp::exe = spec.argv.front(), bp::args = std::vector(spec.argv.begin() + 1, spec.argv.end()),
      env, bp::start_dir = folder.string(), bp::std_in<bp::null, bp::std_out> log.get(),
      bp::std_err > log.get(), error, bp::extend::on_exec_setup = [keeper](auto&) {
        if (keeper != nullptr) keeper->Split();
        setpgid(0, 0);
      });
  if (error) {
    const bool may_be_script = error == std::errc::no_such_file_or_directory ||
                               error == std::errc::executable_format_error;
    Fail("cannot start {}: {}{}", spec.argv.front(), error.message(),
         may_be_script ? " (check its #! line, and that it has no CRLF line ends)" : "");
  }
  return child;
}

// Leaves the child a zombie, so that its id cannot be reused before its group is killed.
bool HasEnded(pid_t pid) {
  siginfo_t info = {};
  return waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

// Nothing if the process ended by itself.
std::optional<Ending> Wait(const std::function<bool()>& has_ended, const ProcessSpec& spec) {
  const Clock::time_point start = Clock::now();
  double next_progress = kProgressEverySeconds;
  // Short commands follow each other, and each would add half a pause to its test.
  const auto longest_pause = spec.activity.empty() && !spec.watch.look ? 2ms : spec.watch.every;
  for (auto pause = 1ms; !has_ended(); pause = std::min(pause * 2, longest_pause)) {
    const double elapsed = SecondsSince(start);
    if (spec.interruptible && IsInterrupted()) return Ending::kInterrupted;
    if (elapsed >= spec.deadline_seconds) return Ending::kDeadline;
    if (!spec.activity.empty() && elapsed >= next_progress) {
      const std::string last = Secrets(spec.secret_env).Hide(LogTail(spec.log, 1)).substr(0, 120);
      Say(fmt::format("{}, {:.0f} s so far{}{}", spec.activity, elapsed, last.empty() ? "" : ": ",
                      last));
      next_progress += kProgressEverySeconds;
    }
    FreeMiddleOfLog(spec.log);
    if (spec.watch.look) spec.watch.look();
    std::this_thread::sleep_for(pause);
  }
  return std::nullopt;
}

}  // namespace

ProcessResult RunProcess(const ProcessSpec& spec) {
  if (spec.interruptible && IsInterrupted()) return {.ending = Ending::kInterrupted};
  // A child that another thread forks meanwhile would inherit, and hold open, Boost's error pipe.
  static std::mutex starting;
  std::unique_lock lock(starting);
  const auto keeper = spec.ends_its_daemons ? std::make_unique<Keeper>() : nullptr;
  bp::child child = Start(spec, keeper.get());
  const pid_t command = keeper ? keeper->Started() : child.id();
  std::optional<Watchdog> watchdog;
  if (spec.cleanup_if_killed) watchdog.emplace(command, *spec.cleanup_if_killed);
  lock.unlock();

  const auto has_ended = [&] { return keeper ? keeper->Result().has_value() : HasEnded(command); };
  const std::optional<Ending> cut_short = Wait(has_ended, spec);
  if (spec.watch.look) spec.watch.look();
  if (cut_short) {
    const std::vector<pid_t> family = DescendantsOf(child.id());  // Some may have left the group.
    kill(-command, SIGTERM);
    Wait(has_ended, {.deadline_seconds = spec.grace_seconds, .interruptible = false});
    for (const pid_t pid : family) kill(pid, SIGKILL);
  }
  kill(-command, SIGKILL);
  kill(command, SIGKILL);  // In case it has left its group.
  const std::optional<ProcessResult> kept = keeper ? keeper->Result() : std::nullopt;
  if (keeper) {
    keeper->Release();
    // It is stuck only behind a process that cannot die.
    Wait([&] { return HasEnded(child.id()); },
         {.deadline_seconds = kProgressEverySeconds, .interruptible = false});
    kill(child.id(), SIGKILL);
  }
  child.wait();
  CutMiddleOfLog(spec.log);
  if (spec.hides_secrets) Secrets(spec.secret_env).HideIn(spec.log);
  if (cut_short) return {.ending = *cut_short};
  if (kept) return *kept;
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status)) return {.ending = Ending::kSignaled, .code = WTERMSIG(status)};
  return {.ending = Ending::kExited, .code = WEXITSTATUS(status)};
}

CommandOutput RunCommand(std::vector<std::string> argv, double deadline_seconds,
                         const std::map<std::string, std::string>& secret_env) {
  const TempFolder folder;
  const fs::path log = folder.path() / "output";
  const ProcessResult result = RunProcess({.argv = std::move(argv),
                                           .secret_env = secret_env,
                                           .hides_secrets = false,
                                           .log = log,
                                           .deadline_seconds = deadline_seconds,
                                           .interruptible = false});
  std::string text(Trim(ReadFile(log)));
  if (result.ending == Ending::kDeadline)
    text += fmt::format("(no answer in {} s)", deadline_seconds);
  // An answer is parsed, and must stay as it is. A complaint is shown.
  return {result.succeeded(), result.succeeded() ? text : Secrets(secret_env).Hide(text)};
}

std::optional<fs::path> FindProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : Split(path != nullptr ? path : "", ':')) {
    const fs::path candidate = fs::path(folder) / name;
    std::error_code error;
    if (fs::is_regular_file(candidate, error) && access(candidate.c_str(), X_OK) == 0) {
      return fs::absolute(candidate);
    }
  }
  return std::nullopt;
}

}  // namespace stackproof
