// What /proc says of other processes.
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

// In rising order.
std::vector<pid_t> AllProcesses();
// Nothing once it is gone.
std::optional<ProcessStat> StatOf(pid_t pid);
double PeakRssMbOf(pid_t pid);
// How long each of its threads has waited for a core, in seconds.
std::map<pid_t, double> WaitsOf(pid_t pid);
// In the environment that it was started with.
bool HasVariable(pid_t pid, const std::string& name, const std::string& value);

// These two find the processes of a run that have left its process group.
std::vector<pid_t> DescendantsOf(pid_t ancestor);
std::vector<pid_t> ProcessesWithVariable(const std::string& name, const std::string& value);

}  // namespace stackproof
