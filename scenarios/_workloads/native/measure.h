// Measures the parts of a behaviour's workload, on each clock that a mode is held against.
#pragma once

#include <fcntl.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <mutex>
#include <string>

namespace truth {

inline constexpr int64_t kNanosPerSecond = 1'000'000'000;

// Ends the workload if a system call has failed.
inline void Check(bool succeeded, const char* what) {
  if (succeeded) return;
  std::perror(what);
  std::exit(1);
}

// How long the workload should run.
inline int64_t RunNanos() {
  const char* seconds = std::getenv("EXECUTION_TIME_SEC");
  return std::stoll(seconds != nullptr ? seconds : "6") * kNanosPerSecond;
}

inline int64_t Nanos(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

inline int64_t ThreadCpuNanos() { return Nanos(CLOCK_THREAD_CPUTIME_ID); }

inline int64_t ProcessCpuNanos() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * kNanosPerSecond +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

inline int64_t UnixMicros() { return Nanos(CLOCK_REALTIME) / 1000; }

using Figures = std::map<std::string, int64_t>;

// "a": 1, "b": 2,
inline std::string JsonMembers(const Figures& figures) {
  std::string text;
  for (const auto& [key, amount] : figures)
    text += "\"" + key + "\": " + std::to_string(amount) + ", ";
  return text;
}

// Collects figures from its construction on. Use it from one thread.
class Truth {
 public:
  void Add(const std::string& key, int64_t amount) { figures_[key] += amount; }
  void AddPart(const std::string& json) { parts_ += (parts_.empty() ? "" : ", ") + json; }

  // Adds `cpu_ns` and `wall_ns`.
  void Stop() {
    Add("cpu_ns", ProcessCpuNanos() - cpu_at_start_);
    Add("wall_ns", Nanos(CLOCK_MONOTONIC) - start_);
  }

  // Writes $DATA_DIR/truth.PID.json.
  void Write() const {
    const char* folder = std::getenv("DATA_DIR");
    const std::string path = std::string(folder != nullptr ? folder : ".") + "/truth." +
                             std::to_string(getpid()) + ".json";
    const std::string text = "{" + JsonMembers(figures_) + R"("parts": [)" + parts_ +
                             R"(], "end": {"unix_us": )" + std::to_string(UnixMicros()) +
                             R"(, "process_cpu_ns": )" + std::to_string(ProcessCpuNanos()) + "}}";
    std::FILE* file = std::fopen(path.c_str(), "w");
    Check(file != nullptr && std::fprintf(file, "%s\n", text.c_str()) > 0 && std::fclose(file) == 0,
          path.c_str());
  }

 private:
  int64_t cpu_at_start_ = ProcessCpuNanos();
  int64_t start_ = Nanos(CLOCK_MONOTONIC);
  Figures figures_;
  std::string parts_;
};

inline const std::string kMode =
    std::getenv("STACKPROOF_MODE") != nullptr ? std::getenv("STACKPROOF_MODE") : "";
inline const int64_t kRunNanos = RunNanos();
inline Truth figures;
inline thread_local int64_t instructions = 0;
inline thread_local int64_t spent_bytes = 0;
inline thread_local size_t round_number = 0;

// For a forked child, which must not report its parent's figures.
inline void StartAgain() { figures = Truth(); }

// Adds each amount to the part and to the total, and notes the round and the thread.
inline void AddPart(const std::string& part, Figures amounts, Figures more = {},
                    int64_t waited = 0) {
  static std::mutex mutex;
  std::array<char, 16> name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  const std::string prefix = part + "_";
  const std::scoped_lock lock(mutex);
  for (const auto& [clock, amount] : amounts) {
    figures.Add(prefix + clock, amount);
    figures.Add("total_" + clock, amount);
  }
  figures.Add("waited_ns", waited);
  amounts.merge(more);
  figures.AddPart("{" + JsonMembers(amounts) + R"("part": ")" + part + R"(", "round": )" +
                  std::to_string(round_number) + R"(, "thread_ids": [)" + std::to_string(gettid()) +
                  ", " + std::to_string(pthread_self()) + R"(], "thread_names": [")" + name.data() +
                  R"("]})");
}

inline void Count(const std::string& part, size_t objects, size_t size) {
  AddPart(part, {{"objects", objects}, {"bytes", objects * size}});
}

// How long this thread has been ready to run, and had no core. See ../has-waits.
inline int64_t WaitedNanos() {
  std::array<char, 100> text{};
  const int file = open("/proc/thread-self/schedstat", O_RDONLY);
  if (file < 0 && errno == ENOENT) return 0;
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

// Adds this thread's time, from its construction to Stop(), to a part and to the total. None of it
// is inlined, so that a workload's functions have only their own lines.
class Meter {
 public:
  [[gnu::noinline]] Meter() = default;

  [[gnu::noinline]] void Stop(const char* part) const {
    const int64_t wall = Nanos(CLOCK_MONOTONIC) - wall_;
    const int64_t cpu = ThreadCpuNanos() - cpu_;
    const int64_t waited = WaitedNanos() - waited_;
    Figures spent = {{"wall_ns", wall},
                     {"cpu_ns", cpu},
                     {"running_ns", cpu + waited},
                     {"instructions", instructions - instructions_}};
    if (spent_bytes > spent_bytes_) spent["bytes"] = spent_bytes - spent_bytes_;
    if (task_clock_ >= 0) {
      int64_t& task = spent["task_ns"];
      Check(read(task_clock_, &task, sizeof task) == sizeof task, "perf's task clock");
      close(task_clock_);
    }
    AddPart(part, spent, {{"from_unix_us", began_}}, waited);
  }

 private:
  int task_clock_ = kMode == "task" ? OpenTaskClock() : -1;
  int64_t instructions_ = instructions;
  int64_t spent_bytes_ = spent_bytes;
  int64_t waited_ = WaitedNanos();
  int64_t began_ = UnixMicros();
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
