// What /proc says of other processes. On a system without it, there are none.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stackproof {

struct ProcessStat {
  pid_t parent = 0;
  double own_seconds = 0;     // Of CPU time.
  double reaped_seconds = 0;  // That of the children that it has waited for.
};

struct ThreadTimes {
  double ran_seconds = 0;
  double waited_seconds = 0;  // For a core.
};

// In rising order.
std::vector<pid_t> AllProcesses();
// Nothing once it is gone.
std::optional<ProcessStat> StatOf(pid_t pid);
double PeakRssMbOf(pid_t pid);
std::map<pid_t, ThreadTimes> ThreadsOf(pid_t pid);
// A sampler's own threads wake often and do little, so they wait for far longer than they run. They
// are left out, with all that ran for under a tenth of the busiest one's time.
double WaitOfBusyThreads(const std::map<pid_t, ThreadTimes>& threads);
// In the environment that it was started with.
bool HasVariable(pid_t pid, const std::string& name, const std::string& value);

// These two find the processes of a run that have left its process group.
std::vector<pid_t> DescendantsOf(pid_t ancestor);
std::vector<pid_t> ProcessesWithVariable(const std::string& name, const std::string& value);

}  // namespace stackproof
