// What a profiler costs, from pairs of runs with and without it. docs/overhead.md says how.
#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace stackproof {

// With its 95% interval.
struct Estimate {
  double estimate = 0;
  double low = 0;
  double high = 0;
};

// What one run of the fixed work took, in all of its processes.
struct RunCost {
  double cpu_sec = 0;
  double steady_cpu_sec = 0;  // During the work alone: without the start and the stop.
  double wall_sec = 0;
  double rss_mb = 0;
  double calls_percent = 0;  // The call-heavy function's share of its CPU time and the loop's.
};

struct CostPair {
  RunCost without;
  RunCost with;
};

struct Overhead {
  std::vector<CostPair> pairs;
  Estimate cpu_percent;
  Estimate steady_cpu_percent;
  Estimate wall_percent;
  Estimate rss_mb;
  Estimate distortion_points;
  double idle_cpu_percent = 0;  // Of one core.
};

struct OverheadFigure {
  std::string_view key;
  std::string_view title;
  std::string_view unit;
  Estimate Overhead::* estimate;
};

inline constexpr auto kOverheadFigures = std::to_array<OverheadFigure>({
    {"cpu_percent", "extra CPU time", "%", &Overhead::cpu_percent},
    {"steady_cpu_percent", "extra CPU time, once started", "%", &Overhead::steady_cpu_percent},
    {"wall_percent", "extra wall time", "%", &Overhead::wall_percent},
    {"rss_mb", "extra memory", " MB", &Overhead::rss_mb},
    {"distortion_points", "distortion", " pt", &Overhead::distortion_points},
});

inline constexpr std::string_view kIdleTitle = "CPU on an idle program";

}  // namespace stackproof
