// Child processes, from argument vectors and never through a shell.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/support/file.h"

namespace stackproof {

// What is done again and again while a process runs, and once more before it is reaped.
struct Watch {
  std::function<void()> look;
  std::chrono::milliseconds every{25};
};

struct ProcessSpec {
  std::vector<std::string> argv;                  // The first is a path.
  std::map<std::string, std::string> env;         // On top of our own.
  std::map<std::string, std::string> secret_env;  // The same, but see secrets.h.
  bool hides_secrets = true;                      // In the log, once the process has ended.
  fs::path working_folder;
  fs::path log;  // Gets stdout and stderr, appended.
  double deadline_seconds = 0;
  double grace_seconds = 2;  // From SIGTERM to SIGKILL, at its deadline or an interrupt.
  std::string activity;      // If set, progress is shown under this name.
  bool interruptible = true;
  // If set, a watchdog ends the process should we be killed, and then runs this if it is not empty.
  std::optional<std::vector<std::string>> cleanup_if_killed;
  bool ends_its_daemons = false;  // See keeper.h.
  Watch watch;
};

struct ProcessResult {
  enum class Ending : uint8_t { kExited, kSignaled, kDeadline, kInterrupted };
  Ending ending = Ending::kExited;
  int code = 0;  // The exit code, or the signal.

  bool succeeded() const { return ending == Ending::kExited && code == 0; }
};

// Runs it in a process group of its own, of which nothing is left afterwards. Failing to start it
// is an InputError.
ProcessResult RunProcess(const ProcessSpec& spec);

struct CommandOutput {
  bool succeeded = false;
  std::string text;  // stdout and stderr, trimmed.
};

// For short commands, which also run after an interrupt.
CommandOutput RunCommand(std::vector<std::string> argv, double deadline_seconds = 60,
                         const std::map<std::string, std::string>& secret_env = {});

std::optional<fs::path> FindProgram(const std::string& name);

}  // namespace stackproof
