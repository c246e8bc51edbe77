// What a profiler costs, from pairs of runs with and without it. docs/overhead.md says how.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stackproof {

// With its 95% interval.
struct Estimate {
  double estimate = 0;
  double low = 0;
  double high = 0;
};

// How the runs were made. The numbers are the versions of overhead.json.
enum class CostMethod : uint8_t { kOneAfterTheOther = 1, kTogether = 2 };

// What one run of the fixed work took. Our receivers and converters are only in the last figure.
struct RunCost {
  double cpu_sec = 0;
  double steady_cpu_sec = 0;  // Of all its threads and processes, during the work.
  double work_cpu_sec = 0;    // Of the working thread alone.
  double work_sec = 0;        // How long the work lasted.
  double start_cpu_sec = 0;   // Before the work and after it.
  double wall_sec = 0;
  double rss_mb = 0;
  double calls_percent = 0;  // The call-heavy function's share of its CPU time and the loop's.
  double helper_cpu_sec = 0;
};

struct CostPair {
  RunCost without;
  RunCost with;
};

struct OverheadFigure;

struct Overhead {
  CostMethod method = CostMethod::kTogether;
  std::vector<CostPair> pairs;
  std::vector<std::string> features;  // The types in which its profile has values.
  Estimate cpu_percent;
  Estimate own_cpu_percent;
  Estimate start_ms;
  Estimate rss_mb;
  Estimate distortion_points;
  Estimate steady_cpu_percent;  // These two are only of kOneAfterTheOther.
  Estimate wall_percent;
  double idle_cpu_percent = 0;  // Of one core.

  bool is_of_first_method() const { return method == CostMethod::kOneAfterTheOther; }
  // Those that its method gives.
  std::span<const OverheadFigure> figures() const;
};

struct OverheadFigure {
  std::string_view key;
  std::string_view title;
  std::string_view unit;
  Estimate Overhead::* estimate;
};

inline constexpr auto kOverheadFigures = std::to_array<OverheadFigure>({
    {"cpu_percent", "steady cost", "%", &Overhead::cpu_percent},
    {"own_cpu_percent", "its own share of a core", "%", &Overhead::own_cpu_percent},
    {"start_ms", "start and stop", " ms", &Overhead::start_ms},
    {"rss_mb", "extra memory", " MB", &Overhead::rss_mb},
    {"distortion_points", "distortion", " pt", &Overhead::distortion_points},
});

// Its `cpu_percent` means something else, so none of these is ever set beside one of those.
inline constexpr auto kFiguresOfFirstMethod = std::to_array<OverheadFigure>({
    {"cpu_percent", "earlier method: extra CPU time", "%", &Overhead::cpu_percent},
    {"steady_cpu_percent", "earlier method: extra CPU time, once started", "%",
     &Overhead::steady_cpu_percent},
    {"wall_percent", "earlier method: extra wall time", "%", &Overhead::wall_percent},
    {"rss_mb", "earlier method: extra memory", " MB", &Overhead::rss_mb},
    {"distortion_points", "earlier method: distortion", " pt", &Overhead::distortion_points},
});

inline std::span<const OverheadFigure> Overhead::figures() const {
  return is_of_first_method() ? kFiguresOfFirstMethod : kOverheadFigures;
}

inline constexpr std::string_view kIdleTitle = "CPU on an idle program";
inline constexpr std::string_view kFeaturesTitle = "it recorded";

}  // namespace stackproof
