#include "gtest_scenarios/cells/whole_checks.h"

#include <algorithm>
#include <cmath>

#include "analysis/results/stored_files.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "gtest_scenarios/cells/run_start.h"

namespace stackproof {
namespace {

// Some files give their start in whole seconds, and some profilers stop at their next sample.
constexpr Real kSlackSeconds = 1;
// What a duration may lack of the workload's, as one that goes from sample to sample does.
constexpr Real kLeastPartOfDuration = 0.9;
constexpr Real kMicrosPerSecond = 1e6;

// What the OS and the workload measured, in seconds. Dates count from 1970.
struct RunClocks {
  Real cpu = 0;
  Real wall = 0;
  Real waited = 0;
  Real stolen = 0;
  size_t processes = 1;
  Bounds start;       // Between these the profiler started.
  Real workload = 0;  // While any of its parts ran.
  Real in_parts = 0;  // On the mode's clock. A process that is metered from outside may be missed.
};

// A workload with rounds says when its last process ended. Of any other, only the whole run is
// known, with its build.
RunClocks ClocksOf(const fs::path& path, const Cell& cell) {
  const RunFolder folder(path);
  const RunFile run = LoadRunFile(folder, std::string(kRunFileName));
  RunClocks clocks = {.cpu = run.cpu_seconds,
                      .wall = run.seconds.value_or(0),
                      .waited = run.waited_seconds,
                      .stolen = run.stolen_seconds};
  const TruthFiles files(folder);
  const Truth truth = files.Add(folder.truth_names()).usable();
  clocks.processes = std::max<size_t>(files.processes().size(), 1);
  const auto start = StartOfRun(path);
  const auto& end = truth.end();
  if (cell.rounds() == Rounds::kNone || !start || !end) {
    clocks.in_parts =
        static_cast<Real>(truth.Find(fmt::format("total_{}", cell.mode->clock)).value_or(0)) /
        kNanosPerSecond;
    return clocks;
  }
  clocks.cpu = end->cpu_ns / kNanosPerSecond;
  clocks.wall = end->unix_us / kMicrosPerSecond - start->unix_sec;
  std::vector<std::pair<Sum, Sum>> spans;
  for (const MeasuredPart& part : truth.parts()) {
    if (const auto when = part.When()) spans.push_back(*when);
  }
  if (spans.empty()) return clocks;
  std::ranges::sort(spans);
  clocks.start = {start->unix_sec, ToSeconds(spans.front().first)};
  // Between its parts, a workload may have stopped the profiler.
  Sum reached = 0;
  for (const auto& [from, to] : spans) {
    clocks.workload += ToSeconds(std::max(to, reached) - std::max(from, reached));
    reached = std::max(to, reached);
  }
  return clocks;
}

Real SecondsOn(Mode::Timer timer, const RunClocks& clocks) {
  if (timer == Mode::Timer::kWall) return clocks.wall;
  return clocks.cpu + (timer == Mode::Timer::kCpu ? 0 : clocks.stolen) +
         (timer == Mode::Timer::kRunning ? clocks.waited : 0);
}

// No total is held more tightly than the behaviour holds its own.
Real WidestMarginOf(const Expectation& expectation) {
  Real widest = WholeProfile().margin;
  for (const Block& block : expectation.blocks) {
    for (const Entry& entry : block.entries) {
      if (const auto* near = FirstOf<ValueNear>(entry.assertions))
        widest = std::max(widest, near->margin);
    }
  }
  return widest;
}

}  // namespace

WholeProfile WholeProfileBeforeARun(const Cell& cell) {
  const auto claims = [&](std::string_view feature) {
    return cell.adapter->Has(feature, *cell.mode);
  };
  WholeProfile whole = {.margin = WidestMarginOf(cell.behaviour->expectation)};
  if (cell.mode->is_time() && cell.adapter->claims.has_totals) whole.os_ns = 1;
  if (cell.mode->timer == Mode::Timer::kWall) {
    whole.total_by = {std::string(kProcessIdKey), std::string(kThreadIdKey),
                      cell.adapter->thread_label};
    if (claims("async-tasks"))
      whole.total_by.insert(whole.total_by.end(), {"task id", "task name"});
  }
  if (cell.rounds() == Rounds::kNone || !cell.mode->is_time()) return whole;
  whole.has_thread_ids = claims("threads");
  if (claims("thread-names")) whole.thread_name_label = cell.adapter->thread_label;
  whole.has_timestamps = claims("timestamps");
  whole.start_unix_sec.min = whole.duration_sec.min = 0;
  return whole;
}

WholeProfile WholeProfileOf(const Cell& cell, const ServedType& served,
                            std::span<const fs::path> runs, std::vector<std::string>& remarks) {
  WholeProfile whole = WholeProfileBeforeARun(cell);
  RunClocks clocks;
  Real most = 0;
  for (const fs::path& run : runs) {
    clocks = ClocksOf(run, cell);
    most = std::max({most, SecondsOn(cell.mode->timer, clocks), clocks.in_parts});
  }
  const auto has_label = [&](std::string_view key) {
    return served.label_keys.contains(CanonicalKey(key));
  };
  const auto leave_out = [&](std::string_view id, std::string_view why) {
    remarks.push_back(fmt::format("{}, so stackproof does not check: {}", why, id));
  };
  if (whole.os_ns) {
    const bool mixes_threads = !whole.total_by.empty() &&
                               cell.adapter->Has("threads", *cell.mode) &&
                               !has_label(kThreadIdKey) && !has_label(cell.adapter->thread_label);
    // A forked child's thread may have the id and the name of its parent's.
    if (!whole.total_by.empty() && cell.adapter->Has("fork", *cell.mode) &&
        !has_label(kProcessIdKey))
      most *= static_cast<Real>(clocks.processes);
    whole.os_ns = std::round(most * kNanosPerSecond);
    if (mixes_threads || most == 0) {
      whole.os_ns.reset();
      leave_out(WholeProfile::kTotalId, mixes_threads ? "the file does not tell its threads apart"
                                                      : "the OS did not measure the run");
    }
  }
  if (whole.has_thread_ids && !has_label(kThreadIdKey)) {
    whole.has_thread_ids = false;
    leave_out(WholeProfile::kThreadIdsId, "the file has no thread ids");
  }
  whole.start_unix_sec = whole.duration_sec = {};
  if (!cell.mode->is_time() || !clocks.start.is_set()) return whole;
  if (served.has_date) {
    whole.start_unix_sec = {clocks.start.min.value_or(0) - kSlackSeconds,
                            clocks.start.max.value_or(0) + kSlackSeconds};
  } else {
    leave_out(WholeProfile::kDateId, "the file has no date");
  }
  if (served.has_duration) {
    whole.duration_sec = {kLeastPartOfDuration * clocks.workload, clocks.wall + kSlackSeconds};
  } else {
    leave_out(WholeProfile::kDurationId, "the file states no duration");
  }
  return whole;
}

}  // namespace stackproof
