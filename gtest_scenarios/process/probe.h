// The probe is a small static program that starts a container's command, and observes the run from
// inside. It serves where the runner cannot see the run's processes, or cannot set its cores.
//
//   probe REPORT RUN_FOLDER MARK MILLISECONDS CORES [COMMAND...]
//
// It moves to CORES ("0,1", or "" for all), looks at the run every so many milliseconds, writes an
// RunObservation to REPORT, and exits as the command did. SIGTERM makes it report and exit at once.
#pragma once

#include <csignal>
#include <string_view>

namespace stackproof {

// It prints this once the workload waits at its gate, and opens the gate on this signal.
inline constexpr std::string_view kAtGateLine =
    "[stackproof] waiting for the other run of the pair";
inline constexpr int kOpenGateSignal = SIGUSR1;
inline constexpr const char* kOpenGateSignalName = "USR1";  // The engine's machine numbers it.

}  // namespace stackproof
