#include "analysis/formats/readers/jfr/settings.h"

#include <iterator>

#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/meaning.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr int64_t kDefaultCpuInterval = 10 * kNanosPerMilli;
constexpr int64_t kDefaultWallInterval = 50 * kNanosPerMilli;

// "20 ms", or a bare number of nanoseconds.
std::optional<int64_t> ParseTimespan(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto number = ParseInteger<int64_t>(text.substr(0, digits));
  const auto unit = ParseUnit(digits == text.size() ? "ns" : Trim(text.substr(digits)));
  if (!number || !unit || unit->dimension != Dimension::kTime) return std::nullopt;
  return CheckedMultiply(*number, unit->factor);
}

std::optional<int64_t> FromMillis(const JfrValue& millis) {
  if (!millis || millis.Integer() <= 0) return std::nullopt;
  return CheckedMultiply(millis.Integer(), kNanosPerMilli);
}

}  // namespace

JfrSettings::JfrSettings(const JfrChunk& chunk, const JfrSettings& earlier) {
  bool has_own = false;
  std::map<std::string, int64_t> stated;
  chunk.ForEachEvent([&](const JfrValue& setting) {
    if (setting.type().name == "datadog.DatadogProfilerConfig") {
      datadog_cpu_ = FromMillis(setting["cpuInterval"]);
      datadog_wall_ = FromMillis(setting["wallInterval"]);
    }
    if (setting.type().name != "jdk.ActiveSetting") return;
    has_own = true;
    const JfrClass* owner = chunk.FindClass(static_cast<uint64_t>(setting["id"].Integer()));
    const bool is_of_samples = owner != nullptr && owner->name == "jdk.ExecutionSample";
    const std::string name = setting["name"].Text();
    const std::string value = setting["value"].Text();
    if (name == "period" && is_of_samples) {
      periods_[setting["startTime"].Integer()] = ParseTimespan(value);
    }
    if (name == "event") event_ = value;
    if (name == "interval" && is_of_samples) interval_ = ParseTimespan(value);
    if (name == "wall") wall_interval_ = ParseTimespan(value);
    if (name == "interval" && owner != nullptr && owner->name.starts_with("datadog.")) {
      if (const auto period = ParseTimespan(value); period > 0) stated[owner->name] = *period;
    }
  });
  // These are exact, and the configuration is in whole milliseconds.
  if (stated.contains("datadog.ExecutionSample")) datadog_cpu_ = stated["datadog.ExecutionSample"];
  if (stated.contains("datadog.MethodSample")) datadog_wall_ = stated["datadog.MethodSample"];
  if (!has_own && !datadog_cpu_ && !datadog_wall_ && chunk.HasClassIn("profiler.")) *this = earlier;
}

bool JfrSettings::IsWallSample(std::string_view thread_state) const {
  if (event_ == "wall") return true;
  return wall_interval_ && (thread_state == "STATE_RUNNABLE" || thread_state == "STATE_SLEEPING");
}

std::optional<int64_t> JfrSettings::CpuPeriod(int64_t ticks) const {
  if (interval_) {
    const bool is_time = event_.empty() || event_ == "cpu" || event_ == "cpu-clock" ||
                         event_ == "itimer" || event_ == "ctimer";
    if (!is_time) return std::nullopt;
    return *interval_ == 0 ? kDefaultCpuInterval : *interval_;
  }
  if (periods_.empty()) return std::nullopt;
  const auto later = periods_.upper_bound(ticks);
  const auto period = (later == periods_.begin() ? later : std::prev(later))->second;
  return period == 0 ? std::nullopt : period;
}

std::optional<int64_t> JfrSettings::WallPeriod() const {
  const auto interval = wall_interval_     ? wall_interval_
                        : event_ == "wall" ? interval_
                                           : std::nullopt;
  return interval == 0 ? kDefaultWallInterval : interval;
}

}  // namespace stackproof
