#include "analysis/check/os_total.h"

#include <algorithm>
#include <map>

#include "analysis/profile/labels.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/support/error.h"
#include "analysis/verdict/losses.h"
#include "analysis/verdict/tolerance.h"

namespace stackproof {
namespace {

// At 100 Hz, a second is a hundred samples.
constexpr Real kLeastNanos = kNanosPerSecond;

std::string Seconds(Real nanos) { return FormatFixed(nanos / kNanosPerSecond, 2) + " s"; }

// The total of each thread that the labels tell apart, in the type's unit.
std::map<std::string, Real> TotalsByThread(const Profile& profile, const TypeChoice& choice) {
  std::map<LabelSetId, Real> by_labels;
  for (const Segment& segment : profile.segments) {
    const auto column = segment.ColumnOf(choice.type);
    for (size_t row = 0; column && row < segment.size(); ++row)
      by_labels[segment.label_sets[row]] += static_cast<Real>(segment.Value(row, *column)) *
                                            static_cast<Real>(choice.FactorIn(segment));
  }
  std::map<std::string, Real> totals;
  for (const auto& [labels, total] : by_labels) {
    std::map<std::string_view, std::string> values;
    for (const Label& label : profile.label_sets[labels])
      values[profile.Text(label.key)] = profile.Text(label.value);
    const std::string& thread =
        values[values.contains(kThreadIdKey) ? kThreadIdKey : kThreadNameKey];
    totals[thread.empty() ? "" : values[kProcessIdKey] + " " + thread] += total;
  }
  return totals;
}

AssertionResult CompareOnClock(Real actual, const MeasuredCommand& command, OsClock clock,
                               Real margin) {
  struct Row {
    const char* name;
    const char* truth;
    Real nanos;
  };
  const auto rows = std::to_array<Row>({
      {"CPU time", "the command's CPU time", command.cpu_ns},
      {"running time", "the command's CPU time and its waits for a core",
       command.cpu_ns + command.waited_ns},
      {"wall time of the longest thread", "the command's elapsed time", command.wall_ns},
  });
  const Row& row = rows.at(static_cast<size_t>(clock));
  AssertionResult check = {
      .kind = "value", .name = row.name, .unit = "nanoseconds", .truth = row.truth};
  CompareValue(check, actual, row.nanos, margin);
  return check;
}

// Speedscope's files do not, and nor do counts of samples.
bool StatesItsClock(const Profile& profile, const TypeChoice& choice) {
  const auto of = [](const Loss& loss) { return loss.kind.of; };
  return (choice.by_period || !MeaningOf(profile.Type(choice.type)).empty()) &&
         std::ranges::count(profile.losses, LossOf::kClock, of) == 0;
}

void CannotTell(AssertionResult& check, const std::string& why) {
  check.message =
      fmt::format("the profile has {} and the OS measured {}, but {}",
                  Seconds(check.actual.value_or(0)), Seconds(check.expected.value_or(0)), why);
  check.outcome = Outcome::kUnjudged;
  check.actual.reset();
}

}  // namespace

BlockResult HoldAgainstOs(const Profile& profile, std::string_view type,
                          const MeasuredCommand& command, Real margin,
                          std::optional<OsClock> clock) {
  if (type.empty())
    type = ChooseType(profile, kCpuTime) || !ChooseType(profile, kWallTime) ? kCpuTime : kWallTime;
  const TypeChoice choice =
      WithContext("only CPU time or wall time can be compared with what the OS measured",
                  [&] { return RequireType(profile, type); });
  const auto unit = ParseUnit(choice.unit);
  if (!unit || unit->dimension != Dimension::kTime)
    Fail("{} is in {}, and not in a unit of time", type, choice.unit);
  const bool is_wall =
      clock ? clock == OsClock::kWall
            : type == kWallTime ||
                  (type != kCpuTime && MeaningOf(profile.Type(choice.type)) == kWallTime);

  BlockResult block = {.requested_type = std::string(type),
                       .served_type = profile.Type(choice.type).name,
                       .unit = "nanoseconds",
                       .duration_ns = Summarize(profile, choice.type).duration_ns};
  const std::map<std::string, Real> threads = TotalsByThread(profile, choice);
  Real longest = 0;
  for (const auto& [thread, total] : threads) {
    block.total = block.total.Plus(total * static_cast<Real>(unit->factor));
    longest = std::max(longest, total * static_cast<Real>(unit->factor));
  }
  const Real actual = is_wall ? longest : Real{block.total};
  const auto on = [&](OsClock one) { return CompareOnClock(actual, command, one, margin); };
  AssertionResult& check =
      block.assertions.emplace_back(on(is_wall ? OsClock::kWall : clock.value_or(OsClock::kCpu)));
  const bool fits_running_time =
      !clock && !is_wall && !check.holds() && on(OsClock::kRunning).holds();
  if (fits_running_time && !StatesItsClock(profile, choice)) check = on(OsClock::kRunning);
  const Real truth = check.expected.value_or(0);

  const auto covered = static_cast<Real>(block.duration_ns);
  const Series series(profile, choice, true);
  const std::string vacuous =
      WhyGapsProveNothing(series, static_cast<Real>(series.SamplingEvents()), margin);
  if (truth < kLeastNanos) {
    CannotTell(check, "a run of under a second is too short to judge");
  } else if (!check.holds() && fits_running_time) {
    CannotTell(check, fmt::format("the command also waited {} for a core; if the profiler counts "
                                  "that time by design, give --clock running",
                                  Seconds(command.waited_ns)));
  } else if (check.holds() && !vacuous.empty()) {
    CannotTell(check, vacuous);
  } else if (!check.holds() && actual > truth && is_wall && threads.contains("")) {
    CannotTell(check, "the profile has no thread labels, and several threads would add up to more");
  } else if (!check.holds() && actual < truth && covered > 0 &&
             actual * 100 >= truth * covered / command.wall_ns * (100 - margin)) {
    CannotTell(check, fmt::format("it covers only {} of the command's {}, which would explain that",
                                  Seconds(covered), Seconds(command.wall_ns)));
  }
  block.notes.emplace_back(
      is_wall
          ? "the OS cannot separate the program's start and exit from the time that was profiled"
          : "the OS cannot separate the profiler's own CPU time, in another thread or process, nor "
            "the "
            "program's start and exit; and it misses a process that the command does not wait for");
  if (profile.Type(choice.type).is_from_gaps())
    block.notes.emplace_back(
        "its time comes from the gaps between samples, so its total cannot show lost samples");
  return block;
}

}  // namespace stackproof
