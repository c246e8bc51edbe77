// What all processes of a run cost together. It is read from /proc, since that is the same under
// every engine, and since a container's memory figure also counts the files that it read.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace stackproof {

struct Usage {
  struct Reading {
    double unix_seconds = 0;
    double cpu_seconds = 0;
    double helper_seconds = 0;  // The part of that which is no cost of the profiler's.
  };
  std::vector<Reading> readings;  // At least one.
  double peak_rss_mb = 0;
  double cost_rss_mb = 0;     // The same without helpers.
  double waited_seconds = 0;  // For a core, by all threads together.
  size_t most_threads = 0;    // In one process.
  size_t busy_processes = 0;  // Those that took more CPU time than a shell's commands do.

  double cpu_seconds() const { return readings.back().cpu_seconds; }
  double wall_seconds() const {
    return readings.back().unix_seconds - readings.front().unix_seconds;
  }
  // These two leave out the helpers.
  double cost_seconds() const { return cpu_seconds() - readings.back().helper_seconds; }
  double CostSecondsUntil(double unix_seconds) const;
};

double UnixSecondsNow();

// The variable by which a meter knows its first process.
inline constexpr const char* kMeterVariable = "STACKPROOF_METER";
// Is 1 in a process that only receives or converts a profile for us.
inline constexpr const char* kHelperVariable = "STACKPROOF_HELPER";

class UsageMeter {
 public:
  // Follows each process that starts from now on with `mark` in kMeterVariable, and its
  // descendants.
  explicit UsageMeter(const std::string& mark);

  void Read();
  // Nothing if no process was seen: it ended at once.
  std::optional<Usage> usage() const;

 private:
  struct Member {
    pid_t pid = 0;
    pid_t parent = 0;
    double own_seconds = 0;
    double reaped_seconds = 0;
    bool is_gone = false;
    bool is_helper = false;
    bool is_busy = false;
  };

  void FindMembers();
  bool IsReapedByAMember(const Member& gone) const;

  std::string mark_;
  std::set<pid_t> strangers_;
  std::vector<Member> members_;      // Each after its parent.
  double departed_seconds_ = 0;      // Of those that ended and that no member waited for.
  double departed_own_seconds_ = 0;  // Of all that ended, without their children.
  double departed_helper_seconds_ = 0;
  std::map<pid_t, double> waits_;  // By thread.
  Usage usage_;
};

}  // namespace stackproof
