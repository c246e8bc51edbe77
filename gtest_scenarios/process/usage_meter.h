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
  };
  std::vector<Reading> readings;  // At least one.
  double peak_rss_mb = 0;
  double waited_seconds = 0;  // For a core, by all threads together.

  double cpu_seconds() const { return readings.back().cpu_seconds; }
  double wall_seconds() const {
    return readings.back().unix_seconds - readings.front().unix_seconds;
  }
  double CpuSecondsUntil(double unix_seconds) const;
};

// The variable by which a meter knows its first process.
inline constexpr const char* kMeterVariable = "STACKPROOF_METER";

class UsageMeter {
 public:
  // Follows each process that starts from now on with `mark` in kMeterVariable, and its
  // descendants.
  explicit UsageMeter(const std::string& mark);

  void Read();
  // Nothing if no process was seen: it ended at once, or on another machine.
  std::optional<Usage> usage() const;

 private:
  struct Member {
    pid_t pid = 0;
    pid_t parent = 0;
    double own_seconds = 0;
    double reaped_seconds = 0;
    bool is_gone = false;
  };

  void FindMembers();
  bool IsReapedByAMember(const Member& gone) const;

  std::string mark_;
  std::set<pid_t> strangers_;
  std::vector<Member> members_;      // Each after its parent.
  double departed_seconds_ = 0;      // Of those that ended and that no member waited for.
  double departed_own_seconds_ = 0;  // Of all that ended, without their children.
  std::map<pid_t, double> waits_;    // By thread.
  Usage usage_;
};

}  // namespace stackproof
