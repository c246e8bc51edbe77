#include "gtest_scenarios/process/machine_facts.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "analysis/support/number.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::optional<int64_t> CgroupCpus() {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

// Opens the least that a sampling profiler needs, on ourselves, and closes it again.
bool CanOpenPerfEvents() {
  perf_event_attr event = {};
  event.size = sizeof event;
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_CPU_CLOCK;
  event.disabled = 1;
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  const auto descriptor = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
  if (descriptor >= 0) close(descriptor);
  return descriptor >= 0;
}

utsname Uname() {
  utsname name = {};
  uname(&name);
  return name;
}

uint64_t KernelTickHz() {
  // The coarse clock moves once in each tick.
  timespec tick = {};
  if (clock_getres(CLOCK_MONOTONIC_COARSE, &tick) != 0 || tick.tv_nsec == 0) return 0;
  return static_cast<uint64_t>((kNanosPerSecond + tick.tv_nsec / 2) / tick.tv_nsec);
}

}  // namespace

uint64_t UsableCpus() {
  const auto cpus = static_cast<int64_t>(OwnCores().size());
  return static_cast<uint64_t>(std::max<int64_t>(std::min(cpus, CgroupCpus().value_or(cpus)), 1));
}

Cores UsableCores() {
  Cores cores = OwnCores();
  cores.resize(UsableCpus());
  return cores;
}

uint64_t OomKillsSoFar() {
  std::ifstream vmstat("/proc/vmstat");
  std::string key;
  uint64_t count = 0;
  while (vmstat >> key >> count) {
    if (key == "oom_kill") return count;
  }
  return 0;
}

CoreTimes CoreTimesSoFar() {
  const Cores cores = OwnCores();
  CoreTimes times;
  std::ifstream stat("/proc/stat");
  // "cpu3 USER NICE SYSTEM IDLE IOWAIT IRQ SOFTIRQ STEAL ..."
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    const auto fields = Split(line, ' ');
    const auto core = ParseInteger<unsigned>(fields.front().substr(3));
    if (!core || std::ranges::count(cores, *core) == 0 || fields.size() <= 8) continue;
    const auto seconds = [&](size_t at) {
      return static_cast<double>(ParseInteger<uint64_t>(fields[at]).value_or(0)) /
             static_cast<double>(sysconf(_SC_CLK_TCK));
    };
    times.busy += seconds(1) + seconds(2) + seconds(3) + seconds(6) + seconds(7);
    times.stolen += seconds(8);
  }
  return times;
}

std::string KernelRelease() { return Uname().release; }

MachineFacts FactsOfThisMachine() {
  const utsname name = Uname();
  return {.kernel = name.release,
          .tick_hz = KernelTickHz(),
          .cpus = UsableCpus(),
          .allows_perf_events = CanOpenPerfEvents(),
          .architecture = name.machine};
}

}  // namespace stackproof
