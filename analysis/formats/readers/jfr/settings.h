#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/formats/readers/jfr/chunk.h"

namespace stackproof {

// How a chunk was sampled. Samples carry no period: it is in jdk.ActiveSetting events.
class JfrSettings {
 public:
  JfrSettings() = default;
  // async-profiler writes its settings only once, so a chunk of its own without any has `earlier`.
  JfrSettings(const JfrChunk& chunk, const JfrSettings& earlier);

  bool is_async_profilers() const { return interval_ || wall_interval_; }

  // Before it had an event for them, async-profiler wrote wall samples as jdk.ExecutionSample.
  bool IsWallSample(std::string_view thread_state) const;

  // In nanoseconds; nothing if the chunk does not say, or if a sample stands for no time.
  std::optional<int64_t> CpuPeriod(int64_t ticks) const;
  std::optional<int64_t> WallPeriod() const;
  std::optional<int64_t> datadog_cpu_period() const { return datadog_cpu_; }
  std::optional<int64_t> datadog_wall_period() const { return datadog_wall_; }

 private:
  // The JDK's, by when it was set: another recording may change it.
  std::map<int64_t, std::optional<int64_t>> periods_;
  // async-profiler's, where 0 stands for its default.
  std::string event_;
  std::optional<int64_t> interval_;
  std::optional<int64_t> wall_interval_;
  std::optional<int64_t> datadog_cpu_;
  std::optional<int64_t> datadog_wall_;
};

}  // namespace stackproof
