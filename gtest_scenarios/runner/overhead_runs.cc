// Runs the same work with and without its profiler, in balanced order, and leaves overhead.json.

#include <algorithm>

#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/statistics/overhead_estimate.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/single_run.h"

namespace stackproof {
namespace {

// Pairs come two at a time, one in each order, so that a drift of the machine cancels.
constexpr size_t kLeastPairs = 4;
constexpr size_t kUsualPairs = 8;
constexpr auto kUsualTime = std::chrono::seconds(35);
// Each look at the budget is another chance of a lucky pass, so the pairs double between looks.
constexpr size_t kMostPairs = 32;
constexpr int kIdleSeconds = 2;

// A run that failed, as opposed to one that cannot be measured.
struct BrokenRun : std::exception {};

class PairRunner {
 public:
  PairRunner(fs::path folder, const RunPlan& baseline, const Batch& batch)
      : folder_(std::move(folder)),
        with_(batch.test.plan),
        without_(baseline),
        batch_(batch),
        budgets_(batch.test.expectation({.has_pairs = true}).budgets) {}

  RunRecord Run() && {
    std::string failure;
    try {
      ReplaceWithJson(folder_ / kOverheadFileName, OverheadJson(Measure()));
    } catch (const BrokenRun&) {
      shown_ = runs_.back();
      failure =
          Printable(fmt::format("in {}, ", shown_.folder.filename().string())) + shown_.failure;
    } catch (const InputError& error) {
      failure = Printable(error.what());
    }
    WriteRunFile(Whole(), Completed(with_, batch_.test, batch_.settings), batch_,
                 ProfilerOf(RunFolder(shown_.folder)));
    return {.folder = folder_, .failure = failure};
  }

 private:
  struct Side {
    Usage usage;
    Truth truth;

    double Figure(std::string_view key) const { return static_cast<double>(truth.Require(key)); }
    double WorkSeconds() const { return (Figure("to_unix_ms") - Figure("from_unix_ms")) / 1000; }
    double CpuOfWork() const {
      return usage.CpuSecondsUntil(Figure("to_unix_ms") / 1000) -
             usage.CpuSecondsUntil(Figure("from_unix_ms") / 1000);
    }
  };

  // As one run, which ended like the one that is shown, and took the time of all.
  RunRecord Whole() const {
    RunRecord whole = {folder_, shown_.ending, runs_.front().started, runs_.back().ended};
    Usage& all = whole.usage.emplace(Usage{.readings = {{}, {}}});
    whole.machine = {shown_.machine.kernel, shown_.machine.tick_hz, shown_.machine.cpus};
    for (const RunRecord& run : runs_) {
      whole.machine.stolen_seconds += run.machine.stolen_seconds;
      whole.machine.busy_seconds += run.machine.busy_seconds;
      if (!run.usage) continue;
      all.readings.back().unix_seconds += run.usage->wall_seconds();
      all.readings.back().cpu_seconds += run.usage->cpu_seconds();
      all.waited_seconds += run.usage->waited_seconds;
      all.peak_rss_mb = std::max(all.peak_rss_mb, run.usage->peak_rss_mb);
    }
    return whole;
  }

  Overhead Measure() {
    const auto start = std::chrono::steady_clock::now();
    // First, so that they also build the harness and fill the caches for both sides.
    const double idle_with = IdleCpuPercent(true);
    const double idle_without = IdleCpuPercent(false);
    AddPairsUpTo(kLeastPairs);
    while (pairs_.size() < kUsualPairs && std::chrono::steady_clock::now() - start < kUsualTime)
      AddPairsUpTo(pairs_.size() + 2);
    while (pairs_.size() < kMostPairs && IsUndecided()) {
      Say(fmt::format("{} pairs cannot tell whether it is within its budget; taking more",
                      pairs_.size()));
      AddPairsUpTo(std::min(2 * pairs_.size(), kMostPairs));
    }
    Overhead overhead = EstimateOverhead(pairs_);
    overhead.idle_cpu_percent = std::max(idle_with - idle_without, 0.0);
    return overhead;
  }

  bool IsUndecided() const {
    const Overhead overhead = EstimateOverhead(pairs_);
    bool straddles = false;
    for (const Budget& budget : budgets_) {
      const Estimate& measured = overhead.*budget.figure->estimate;
      if (measured.low > budget.most) return false;
      straddles |= measured.high > budget.most;
    }
    return straddles;
  }

  Side RunSide(const std::string& name, const RunPlan& plan, bool is_profiled) {
    const RunRecord& run = runs_.emplace_back(RunInto(folder_ / name, plan, batch_));
    if (!run.failure.empty()) throw BrokenRun();
    if (is_profiled) shown_ = run;
    const RunFolder files(run.folder);
    const TruthSum sum = TruthFiles(files).Add(files.truth_names());
    if (!sum.error.empty()) Fail("{}", sum.error);
    if (!sum.truth.Find("to_unix_ms")) Fail("{}: the workload did not run to its end", name);
    if (!run.usage)
      Fail("{}: its processes cannot be seen in this machine's /proc, so their cost is unknown",
           name);
    if (const std::vector<std::string> profiles = files.Select("");
        !is_profiled && !profiles.empty()) {
      Fail(
          "{}: the profiler ran without its adapter, and left {}; start it from `run`, the hook or "
          "\"env\", and not from the image",
          name, ListSome(profiles));
    }
    return {*run.usage, sum.truth};
  }

  double IdleCpuPercent(bool is_profiled) {
    RunPlan idle = is_profiled ? with_ : without_;
    idle.env["IDLE_SEC"] = std::to_string(kIdleSeconds);
    const Side side = RunSide(is_profiled ? "idle-profiled" : "idle-plain", idle, is_profiled);
    return 100 * side.CpuOfWork() / side.WorkSeconds();
  }

  RunCost CostOf(bool is_profiled) {
    const std::string name =
        fmt::format("{:02}{}", pairs_.size() + 1, is_profiled ? kProfiledSuffix : "-without");
    const Side side = RunSide(name, is_profiled ? with_ : without_, is_profiled);
    return WithContext(name, [&] {
      // The first run is without the profiler.
      if (!checksum_) checksum_ = side.Figure("checksum");
      if (side.Figure("checksum") != checksum_)
        Fail(
            "the work's checksum is {:.0f}, and {:.0f} without the profiler, so it was not the "
            "same work",
            side.Figure("checksum"), *checksum_);
      if (side.CpuOfWork() <= 0)
        Fail("the work was not done by a process that the adapter's `run` started");
      const double calls = side.Figure("calls_cpu_ns");
      return RunCost{side.usage.cpu_seconds(), side.CpuOfWork(), side.usage.wall_seconds(),
                     side.usage.peak_rss_mb, 100 * calls / (calls + side.Figure("loop_cpu_ns"))};
    });
  }

  void AddPairsUpTo(size_t count) {
    while (pairs_.size() < count) {
      const bool is_profiled_first = pairs_.size() % 2 == 1;
      const RunCost first = CostOf(is_profiled_first);
      const RunCost second = CostOf(!is_profiled_first);
      pairs_.push_back(is_profiled_first ? CostPair{second, first} : CostPair{first, second});
    }
  }

  fs::path folder_;
  const RunPlan& with_;
  const RunPlan& without_;
  const Batch& batch_;
  std::vector<Budget> budgets_;
  std::vector<RunRecord> runs_;
  RunRecord shown_;
  std::vector<CostPair> pairs_;
  std::optional<double> checksum_;
};

}  // namespace

RunRecord RunPairs(const fs::path& folder, const RunPlan& baseline, const Batch& batch) {
  MarkUnfinished(folder, batch);
  return PairRunner(folder, baseline, batch).Run();
}

}  // namespace stackproof
