#include "gtest_scenarios/process/usage_meter.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <utility>

#include "analysis/check/process_table.h"

namespace stackproof {
namespace {

constexpr double kBusySeconds = 0.03;

// More exact than the ticks of /proc/PID/stat. Zero once the process is gone.
double CpuClockOf(pid_t pid) {
  clockid_t clock = 0;
  timespec time = {};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

double UnixSecondsNow() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

double Usage::CostSecondsUntil(double unix_seconds) const {
  const auto next = std::ranges::upper_bound(readings, unix_seconds, {}, &Reading::unix_seconds);
  if (next == readings.begin()) return 0;
  if (next == readings.end()) return cost_seconds();
  const Reading& last = *std::prev(next);
  return std::lerp(last.cpu_seconds - last.helper_seconds, next->cpu_seconds - next->helper_seconds,
                   (unix_seconds - last.unix_seconds) / (next->unix_seconds - last.unix_seconds));
}

UsageMeter::UsageMeter(const std::string& mark) : mark_(mark) {
  const std::vector<pid_t> older = AllProcesses();
  strangers_.insert(older.begin(), older.end());
}

void UsageMeter::FindMembers() {
  const auto is_member = [&](pid_t pid) {
    return std::ranges::count(members_, pid, &Member::pid) > 0;
  };
  // The first may be seen before its exec has given it the mark, so until then all are asked again.
  const bool remembers = !members_.empty();
  std::set<pid_t> strangers;
  for (const pid_t pid : AllProcesses()) {
    if (strangers_.contains(pid)) {
      strangers.insert(pid);
    } else if (const auto stat = is_member(pid) ? std::nullopt : StatOf(pid)) {
      if (is_member(stat->parent) || HasVariable(pid, kMeterVariable, mark_)) {
        members_.push_back({.pid = pid, .parent = stat->parent});
      } else if (remembers) {
        strangers.insert(pid);
      }
    }
  }
  strangers_ = std::move(strangers);
}

bool UsageMeter::IsReapedByAMember(const Member& gone) const {
  const auto parent = std::ranges::find(members_, gone.parent, &Member::pid);
  return parent != members_.end() &&
         (!parent->is_gone || (&*parent < &gone && IsReapedByAMember(*parent)));
}

void UsageMeter::Read() {
  FindMembers();
  double rss_mb = 0;
  double cost_rss_mb = 0;
  // Parents first: a child that is reaped meanwhile is then missed once, and never counted twice.
  for (Member& member : members_) {
    const auto stat = StatOf(member.pid);
    member.is_gone = !stat;
    if (!stat) continue;
    member.parent = stat->parent;
    member.own_seconds = std::max(stat->own_seconds, CpuClockOf(member.pid));
    member.reaped_seconds = stat->reaped_seconds;
    if (member.own_seconds > kBusySeconds && !std::exchange(member.is_busy, true))
      ++usage_.busy_processes;
    const double own_mb = PeakRssMbOf(member.pid);
    // An exec may change it. One that has ended has neither memory nor variables.
    if (own_mb > 0) member.is_helper = HasVariable(member.pid, kHelperVariable, "1");
    rss_mb += own_mb;
    cost_rss_mb += member.is_helper ? 0 : own_mb;
    // Not each time, since there may be hundreds of threads.
    if (usage_.readings.size() % 10 != 0) continue;
    const std::map<pid_t, ThreadTimes> threads = ThreadsOf(member.pid);
    usage_.most_threads = std::max(usage_.most_threads, threads.size());
    for (const auto& [thread, times] : threads) {
      const double waited = times.waited_seconds;
      usage_.waited_seconds += std::max(waited - std::exchange(waits_[thread], waited), 0.0);
    }
  }
  for (const Member& member : members_) {
    if (!member.is_gone) continue;
    departed_own_seconds_ += member.own_seconds;
    departed_helper_seconds_ += member.is_helper ? member.own_seconds : 0;
    if (!IsReapedByAMember(member)) departed_seconds_ += member.own_seconds + member.reaped_seconds;
  }
  std::erase_if(members_, [](const Member& member) { return member.is_gone; });
  if (members_.empty()) return;

  // The first misses children that nobody waits for, and the second those that were never seen.
  double with_reaped = departed_seconds_;
  double as_seen = departed_own_seconds_;
  double of_helpers = departed_helper_seconds_;
  for (const Member& member : members_) {
    of_helpers += member.is_helper ? member.own_seconds : 0;
    with_reaped += member.own_seconds + member.reaped_seconds;
    as_seen += member.own_seconds;
  }
  usage_.readings.push_back(
      {UnixSecondsNow(),
       std::max({with_reaped, as_seen, usage_.readings.empty() ? 0 : usage_.cpu_seconds()}),
       of_helpers});
  usage_.cost_rss_mb = std::max(usage_.cost_rss_mb, cost_rss_mb);
  usage_.peak_rss_mb = std::max(usage_.peak_rss_mb, rss_mb);
}

std::optional<Usage> UsageMeter::usage() const {
  return usage_.readings.empty() ? std::nullopt : std::optional(usage_);
}

}  // namespace stackproof
