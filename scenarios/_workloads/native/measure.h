// Measures the parts of a behaviour's workload, on each clock that a mode is held against.
#pragma once

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

#include <array>
#include <mutex>

#include "truth.h"

namespace truth {

inline const std::string kMode =
    std::getenv("STACKPROOF_MODE") != nullptr ? std::getenv("STACKPROOF_MODE") : "";
inline const int64_t kRunNanos = RunNanos();
inline Truth figures;
inline thread_local int64_t instructions = 0;

// For a forked child, which must not report its parent's figures.
inline void StartAgain() { figures = Truth(); }

inline void Add(const std::string& part, const std::string& clock, int64_t amount) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  figures.Add(part + "_" + clock, amount);
  if (part != "waited") figures.Add("total_" + clock, amount);
}

inline void Count(const std::string& part, size_t objects, size_t size) {
  Add(part, "objects", static_cast<int64_t>(objects));
  Add(part, "bytes", static_cast<int64_t>(objects * size));
}

// How long this thread has been ready to run, and had no core.
inline int64_t WaitedNanos() {
  std::array<char, 100> text{};
  const int file = open("/proc/thread-self/schedstat", O_RDONLY);
  Check(file >= 0 && read(file, text.data(), text.size() - 1) > 0, "schedstat");
  close(file);
  char* rest = nullptr;
  std::strtoll(text.data(), &rest, 10);
  return std::strtoll(rest, nullptr, 10);
}

// Perf's task clock of this thread, which counts from now.
inline int OpenTaskClock() {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  const auto counter = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
  Check(counter >= 0, "perf's task clock");
  return counter;
}

// Adds this thread's time, from its construction to Stop(), to a part and to the total.
class Meter {
 public:
  void Stop(const std::string& part) const {
    const int64_t wall = Nanos(CLOCK_MONOTONIC) - wall_;
    const int64_t cpu = ThreadCpuNanos() - cpu_;
    const int64_t waited = WaitedNanos() - waited_;
    if (task_clock_ >= 0) {
      int64_t task = 0;
      Check(read(task_clock_, &task, sizeof task) == sizeof task, "perf's task clock");
      close(task_clock_);
      Add(part, "task_ns", task);
    }
    Add(part, "wall_ns", wall);
    Add(part, "cpu_ns", cpu);
    Add(part, "running_ns", cpu + waited);
    Add(part, "instructions", instructions - instructions_);
    Add("waited", "ns", waited);
  }

 private:
  int task_clock_ = kMode == "task" ? OpenTaskClock() : -1;
  int64_t instructions_ = instructions;
  int64_t waited_ = WaitedNanos();
  int64_t cpu_ = ThreadCpuNanos();
  int64_t wall_ = Nanos(CLOCK_MONOTONIC);
};

}  // namespace truth

// A macro, since a function would be a frame between the caller and `call`.
#define MEASURE(part, call)   \
  do {                        \
    const truth::Meter meter; \
    call;                     \
    meter.Stop(part);         \
  } while (false)
