// How our own files are named and known in a run's folder.
#pragma once

#include <string_view>

namespace stackproof {

inline constexpr std::string_view kOutputFileName = "output.txt";
inline constexpr std::string_view kRunFileName = "run.json";
// A scenario's files. A cell leaves the first in its run's folder.
inline constexpr std::string_view kExpectationFileName = "expected_profile.json";
inline constexpr std::string_view kScenarioFileName = "scenario.json";
inline constexpr std::string_view kAdapterFileName = "profiler.json";
inline constexpr std::string_view kReportFileName = "stackproof-report.json";
inline constexpr std::string_view kPageFileName = "stackproof-report.html";
inline constexpr std::string_view kCallsFileName = "calls.json";
// Has the program, or the call graph, that was made for the run. It has no profiles.
inline constexpr std::string_view kProgramFolderName = "stackproof-program";
// Has a run of the same workload without the profiler.
inline constexpr std::string_view kControlFolderName = "stackproof-control";
// What the workload saw of its surroundings, as lines of "SUBJECT: VALUE".
inline constexpr std::string_view kSeenFileName = "stackproof-seen.txt";
// What _workloads/start notes.
inline constexpr std::string_view kStartFileName = "stackproof-start.txt";
// The kernel did not say how long threads waited for a core. Each line is a reason why the run
// could not do without that. See _workloads/has-waits.
inline constexpr std::string_view kNoWaitsFileName = "stackproof-no-waits.txt";
inline constexpr std::string_view kOverheadFileName = "overhead.json";
// How the folders of a paired cell's profiled runs end.
inline constexpr std::string_view kProfiledSuffix = "-with";
// How every HTML report starts.
inline constexpr std::string_view kPageOpening = "<!doctype html>\n<!-- stackproof report -->\n";

}  // namespace stackproof
