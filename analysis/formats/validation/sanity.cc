#include "analysis/formats/validation/sanity.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/formats/readers/common/values.h"
#include "analysis/profile/meaning.h"

namespace stackproof {
namespace {

constexpr int64_t kNanosPerYear = 31'557'600 * kNanosPerSecond;

// More CPU time than this many CPUs could spend means that the unit is finer than stated.
constexpr int64_t kMostCpus = 2048;

struct TimeUnit {
  std::string_view name;
  int64_t nanos;
};

constexpr auto kCoarserUnits = std::to_array<TimeUnit>(
    {{"microseconds", 1'000}, {"milliseconds", kNanosPerMilli}, {"seconds", kNanosPerSecond}});

std::string Seconds(Sum nanos) { return FormatNumber(ToSeconds(nanos)) + " s"; }

bool IsPlausibleDate(int64_t unix_ns) {
  return unix_ns >= 25 * kNanosPerYear && unix_ns < 130 * kNanosPerYear;  // 1995 to 2100.
}

void CheckDate(int64_t time, std::string_view what, std::string_view place, Findings& findings) {
  if (IsPlausibleDate(time)) return;
  std::string rule = fmt::format("{} is in {}", what,
                                 time >= 0 && time < kNanosPerYear ? "1970" : "an unlikely year");
  for (const TimeUnit& unit : kCoarserUnits) {
    int64_t scaled = 0;
    if (!__builtin_mul_overflow(time, unit.nanos, &scaled) && IsPlausibleDate(scaled)) {
      rule += fmt::format("; it may be in {} rather than nanoseconds", unit.name);
    }
  }
  findings.Warning("date", rule, fmt::format("{}{} ns", place, time));
}

class SegmentChecker {
 public:
  SegmentChecker(const Profile& profile, size_t number, Findings& findings)
      : profile_(profile),
        segment_(profile.segments[number]),
        findings_(findings),
        place_(profile.segments.size() > 1 ? fmt::format("profile {}, ", number) : "") {}

  void Check() {
    const Span& span = segment_.span;
    if (span.start_ns && profile_.clock == Clock::kUnix) {
      CheckDate(*span.start_ns, "the start time", place_, findings_);
    }
    if (span.duration_ns > kNanosPerYear) {
      findings_.Warning("duration",
                        "the duration is over a year; it may be an end time, or in another unit",
                        place_ + Seconds(span.duration_ns));
    }
    CheckTimestamps();
    CheckPeriod();
    for (size_t column = 0; column < segment_.types.size(); ++column) CheckValues(column);
  }

  void CheckBounds() {
    const Span& span = segment_.span;
    if (!span.start_ns) return;
    // The profile's ends and its samples are read from the clock at different moments.
    const Sum slack = std::max(Sum{kNanosPerMilli}, Sum{span.duration_ns} / 1000);
    for (size_t row = 0; row < segment_.timestamps.size(); ++row) {
      if (segment_.timestamps[row] == kNoTimestamp) continue;
      const Sum early = Sum{*span.start_ns} - segment_.timestamps[row];
      const Sum late = span.duration_ns > 0 ? -early - span.duration_ns : 0;
      if (std::max(early, late) <= slack || (early > 0 && IsLiveMemory(row))) continue;
      findings_.Warning("timestamp_outside", "a timestamp is outside the profile",
                        SamplePlace(row) + (early > 0 ? Seconds(early) + " before its start"
                                                      : Seconds(late) + " after its end"));
    }
  }

 private:
  std::string SamplePlace(size_t row) const { return fmt::format("{}sample {}, ", place_, row); }

  // Memory in use bears the time of its allocation, which may be long before this profile.
  bool IsLiveMemory(size_t row) const {
    for (size_t column = 0; column < segment_.types.size(); ++column) {
      if (segment_.Value(row, column) == 0) continue;
      if (!MeaningOf(profile_.Type(segment_.types[column])).starts_with("inuse")) return false;
    }
    return true;
  }

  void CheckTimestamps() {
    if (profile_.clock != Clock::kUnix) return;
    for (size_t row = 0; row < segment_.timestamps.size(); ++row) {
      const int64_t time = segment_.timestamps[row];
      if (time == kNoTimestamp || IsPlausibleDate(time)) continue;
      CheckDate(time, "a timestamp", SamplePlace(row), findings_);
    }
  }

  void CheckPeriod() {
    if (!segment_.period || segment_.period->amount == 0) return;
    const auto& [type, amount] = *segment_.period;
    const std::string place = fmt::format("{}{} {} of {}", place_, amount, type.unit, type.name);
    const auto unit = ParseUnit(type.unit);
    if (amount < 0) {
      findings_.Warning("period", "the period is negative", place);
    } else if (unit && unit->dimension == Dimension::kTime) {
      // A period of 1 is how several profilers say that they have none.
      const Sum nanos = Sum{amount} * unit->factor;
      if ((amount > 1 && nanos < 1'000) || nanos > Sum{100} * kNanosPerSecond) {
        findings_.Warning(
            "period", "the period is under a microsecond or over 100 s; is its unit right?", place);
      }
    }
  }

  void CheckValues(size_t column) {
    const SampleType& type = profile_.Type(segment_.types[column]);
    const auto unit = ParseUnit(type.unit);
    const std::string_view meaning = MeaningOf(type);
    Sum total = 0;
    size_t samples = 0;
    for (size_t row = 0; row < segment_.size(); ++row) {
      const int64_t value = segment_.Value(row, column);
      total += value;
      if (value != 0) ++samples;
      // Negative time is a loss, which its reader has counted.
      if (value < 0 && (!unit || unit->dimension != Dimension::kTime)) {
        findings_.Warning(
            "negative_value", "a value is negative",
            fmt::format("{}{} {} of {}", SamplePlace(row), value, type.unit, type.name));
      }
    }
    if (!unit || unit->dimension != Dimension::kTime || meaning.empty() || total <= 0) return;
    const Real nanos = static_cast<Real>(total) * static_cast<Real>(unit->factor);
    const auto duration = static_cast<Real>(segment_.span.duration_ns);
    const std::string place =
        fmt::format("{}{} ns of {} in {} samples and a duration of {} ns", place_,
                    FormatNumber(nanos), type.name, samples, segment_.span.duration_ns);
    // Threads that only wait can far outnumber CPUs.
    const Real most_threads = meaning == kCpuTime ? kMostCpus : 100 * kMostCpus;
    if (duration > 0 && nanos > duration * most_threads) {
      findings_.Warning(
          "too_much_time",
          "there is far more time than fits the duration; one of them is not in its stated unit",
          place);
    } else if (samples >= 10 && nanos < static_cast<Real>(samples) * 100) {
      findings_.Warning("too_little_time",
                        "samples average under 100 ns; their unit may be coarser than stated",
                        place);
    }
  }

  const Profile& profile_;
  const Segment& segment_;
  Findings& findings_;
  std::string place_;
};

// Whether the name promises a meaning that the unit does not keep, as in cpu/bytes.
bool UnitContradictsName(const SampleType& type) {
  if (!MeaningOf(type).empty()) return false;
  const auto unit = ParseUnit(type.unit);
  for (const Dimension dimension : {Dimension::kTime, Dimension::kBytes, Dimension::kCount}) {
    if (MeaningOf({type.name, std::string(BaseUnit(dimension))}).empty()) continue;
    // "cpu" or "wall" in counts is a fair name for a number of samples.
    const bool counts_samples = dimension == Dimension::kTime && unit &&
                                unit->dimension == Dimension::kCount &&
                                !type.name.ends_with("time");
    return !counts_samples;
  }
  return false;
}

void CheckTypes(const Profile& profile, Findings& findings) {
  for (size_t i = 0; i < profile.types.size(); ++i) {
    const SampleType& type = profile.types[i];
    const std::string place = fmt::format(R"(type {}, "{}" in "{}")", i, type.name, type.unit);
    if (type.name.empty()) findings.Warning("type_name", "a sample type has no name", place);
    if (UnitContradictsName(type))
      findings.Warning("type_unit", "a unit does not fit its sample type", place);
  }
}

}  // namespace

void CheckSanity(const Profile& profile, Findings& findings) {
  CheckTypes(profile, findings);
  for (size_t i = 0; i < profile.segments.size(); ++i) SegmentChecker(profile, i, findings).Check();
}

void CheckTimestampBounds(const Profile& profile, Findings& findings) {
  for (size_t i = 0; i < profile.segments.size(); ++i) {
    SegmentChecker(profile, i, findings).CheckBounds();
  }
}

void CheckInsideRun(const Profile& profile, const RunTime& run, Findings& findings) {
  for (const Segment& segment : profile.segments) {
    // Without a start, the last sample dates it.
    const int64_t start = segment.span.start_ns || segment.timestamps.empty()
                              ? segment.span.start_ns.value_or(0)
                              : std::ranges::max(segment.timestamps);
    // A clock that may count from boot can still show a date.
    if (!IsPlausibleDate(start) && (profile.clock != Clock::kUnix || !segment.span.start_ns))
      continue;
    const Sum early = Sum{run.started_ns} - start;
    const Sum late =
        Sum{start} + (segment.span.start_ns ? segment.span.duration_ns : 0) - run.ended_ns;
    // Some profiles count in whole seconds.
    if (std::max(early, late) <= kNanosPerSecond) continue;
    findings.Error("outside_run", "the profile is dated outside its run",
                   early > late ? "it starts " + Seconds(early) + " before the run"
                                : "it ends " + Seconds(late) + " after the run");
  }
}

}  // namespace stackproof
