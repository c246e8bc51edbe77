// Runs the same work with and without its profiler, pair after pair, and leaves overhead.json.

#include <algorithm>
#include <set>

#include "analysis/profile/meaning.h"
#include "analysis/profile/summary.h"
#include "analysis/report/overhead_report.h"
#include "analysis/results/stored_files.h"
#include "analysis/run/run_file.h"
#include "analysis/run/truth_files.h"
#include "analysis/statistics/overhead_estimate.h"
#include "analysis/support/error.h"
#include "analysis/support/parallel.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/runner/run_together.h"

namespace stackproof {
namespace {

// A profiler that slows the work greatly needs no narrow interval.
constexpr size_t kLeastPairs = 4;
constexpr size_t kUsualPairs = 16;
constexpr size_t kMostPairs = 32;
constexpr auto kUsualTime = std::chrono::seconds(60);
constexpr double kWantedWidth = 3;  // In points.
constexpr size_t kMostPairsAtOnce = 4;
constexpr int kIdleSeconds = 2;

// A run that failed, as opposed to one that cannot be measured.
struct BrokenRun : std::exception {};

// One run of a pair, which has come to its end.
class Side {
 public:
  explicit Side(const RunOfPair& run)
      : name_(run.folder.filename()), ready_at_(run.record.seen.reached_gate) {
    const RunFolder files(run.folder);
    const TruthSum sum = TruthFiles(files).Add(files.truth_names());
    if (!sum.error.empty()) Fail("{}", sum.error);
    truth_ = sum.truth;
    if (!truth_.Find("to_unix_ms")) Fail("{}: the workload did not run to its end", name_);
    if (!run.record.seen.usage)
      Fail("{}: its processes cannot be seen in /proc, so their cost is unknown", name_);
    usage_ = *run.record.seen.usage;
  }

  const std::string& name() const { return name_; }
  double checksum() const { return Figure("checksum"); }
  double CpuPercent() const { return 100 * CpuOfWork() / (To() - From()); }

  RunCost Cost() const {
    const double work = Figure("total_cpu_ns") / kNanosPerSecond;
    if (CpuOfWork() <= 0)
      Fail("{}: the work was not done by a process that the adapter's `run` started", name_);
    const double calls = Figure("calls_cpu_ns");
    return {.cpu_sec = usage_.cost_seconds(),
            .steady_cpu_sec = CpuOfWork(),
            .work_cpu_sec = work,
            .work_sec = To() - From(),
            .start_cpu_sec = usage_.CostSecondsUntil(ready_at_.value_or(From())) +
                             usage_.cost_seconds() - usage_.CostSecondsUntil(To()),
            .wall_sec = usage_.wall_seconds(),
            .rss_mb = usage_.cost_rss_mb,
            .calls_percent = 100 * calls / (calls + Figure("loop_cpu_ns")),
            .helper_cpu_sec = usage_.readings.back().helper_seconds};
  }

 private:
  double Figure(std::string_view key) const {
    return WithContext(name_, [&] { return static_cast<double>(truth_.Require(key)); });
  }
  double From() const { return Figure("from_unix_ms") / 1000; }
  double To() const { return Figure("to_unix_ms") / 1000; }
  double CpuOfWork() const {
    return usage_.CostSecondsUntil(To()) - usage_.CostSecondsUntil(From());
  }

  std::string name_;
  std::optional<double> ready_at_;
  Truth truth_;
  Usage usage_;
};

// The types in which the run's profiles have values, by their meaning if that is known.
std::vector<std::string> FeaturesOf(const fs::path& run, const Expectation& expectation) {
  const RunFolder folder(run);
  std::set<std::string> features;
  for (const std::string& name :
       folder.Select(expectation.blocks.empty() ? "" : expectation.blocks.front().file_regex)) {
    Records records;
    try {
      records = folder.Load(name);
    } catch (const InputError&) {
      continue;  // The analyzer will name it.
    }
    for (const Profile& profile : records ? std::span(*records) : std::span<const Profile>()) {
      for (uint32_t i = 0; i < profile.types.size(); ++i) {
        const std::string_view meaning = MeaningOf(profile.types[i]);
        if (Summarize(profile, TypeId{i}).samples > 0)
          features.emplace(meaning.empty() ? profile.types[i].name : meaning);
      }
    }
  }
  return {features.begin(), features.end()};
}

class PairRunner {
 public:
  PairRunner(fs::path folder, const RunPlan& baseline, const Batch& batch)
      : folder_(std::move(folder)),
        with_(batch.test.plan),
        without_(baseline),
        batch_(batch),
        expectation_(batch.test.expectation({.has_pairs = true})) {}

  RunRecord Run() && {
    std::string failure;
    try {
      ReplaceWithJson(folder_ / kOverheadFileName, OverheadJson(Measure()));
    } catch (const BrokenRun&) {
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
  using Pair = std::array<RunOfPair, 2>;  // Without the profiler, and with it.

  // As one run, which ended like the one that is shown, and took the time of all.
  RunRecord Whole() const {
    RunObservation whole = {.started = runs_.front().started,
                            .ended = runs_.back().ended,
                            .machine = shown_.seen.machine};
    Usage& all = whole.usage.emplace(Usage{.readings = {{}, {}}});
    whole.machine.stolen_seconds = whole.machine.busy_seconds = 0;
    for (const RunObservation& run : runs_) {
      whole.machine.stolen_seconds += run.machine.stolen_seconds;
      whole.machine.busy_seconds += run.machine.busy_seconds;
      if (!run.usage) continue;
      all.readings.back().unix_seconds += run.usage->wall_seconds();
      all.readings.back().cpu_seconds += run.usage->cpu_seconds();
      all.waited_seconds += run.usage->waited_seconds;
      all.peak_rss_mb = std::max(all.peak_rss_mb, run.usage->peak_rss_mb);
    }
    return {.folder = folder_,
            .ending = shown_.ending,
            .seen = whole,
            .runtime_version = shown_.runtime_version};
  }

  Overhead Measure() {
    const auto start = std::chrono::steady_clock::now();
    // First, so that it also builds the harness and fills the caches for both sides.
    const double idle = IdleCpuPercent();
    AddPairs(kLeastPairs);
    while (std::chrono::steady_clock::now() - start < kUsualTime && pairs_.size() < kMostPairs &&
           (pairs_.size() < kUsualPairs || IsWide()))
      AddPairs(std::min(cores_.size(), kMostPairs - pairs_.size()));
    // Each look at the budget is another chance of a lucky pass, so the pairs double between looks.
    while (pairs_.size() < kMostPairs && IsUndecided()) {
      Say(
          fmt::format("{} pairs of runs are too few to tell whether the overhead is within its "
                      "budget, so more pairs are run",
                      pairs_.size()));
      AddPairs(std::min(pairs_.size(), kMostPairs - pairs_.size()));
    }
    Overhead overhead = EstimateOverhead(pairs_);
    overhead.idle_cpu_percent = std::max(idle, 0.0);
    overhead.features = FeaturesOf(shown_.folder, expectation_);
    return overhead;
  }

  bool IsWide() const {
    const Estimate cost = EstimateOverhead(pairs_).cpu_percent;
    return cost.high - cost.low > kWantedWidth * (1 + cost.estimate / 100);
  }

  bool IsUndecided() const {
    const Overhead overhead = EstimateOverhead(pairs_);
    bool straddles = false;
    for (const Budget& budget : expectation_.budgets) {
      const Estimate& measured = overhead.*budget.figure->estimate;
      if (measured.low > budget.most) return false;
      straddles |= measured.high > budget.most;
    }
    return straddles;
  }

  Pair PairCalled(const std::string& without, const std::string& with) const {
    return {RunOfPair{folder_ / without, without_}, RunOfPair{folder_ / with, with_}};
  }

  std::array<Side, 2> SidesOf(const Pair& pair) {
    for (const RunOfPair& run : pair) {
      shown_ = run.record;
      runs_.push_back(run.record.seen);
      if (!run.record.failure.empty()) throw BrokenRun();
    }
    const fs::path& plain = pair.front().folder;
    if (const auto profiles = RunFolder(plain).Select(""); !profiles.empty()) {
      Fail(
          "{}: the profiler ran without its adapter, and left {}; start it from `run`, the hook or "
          "\"env\", and not from the image",
          plain.filename().string(), ListSome(profiles));
    }
    return {Side(pair.front()), Side(pair.back())};
  }

  double IdleCpuPercent() {
    Pair pair = PairCalled("idle-plain", "idle-profiled");
    for (RunOfPair& run : pair) run.plan.env["IDLE_SEC"] = std::to_string(kIdleSeconds);
    RunTogether(pair, cores_.front(), batch_);
    const auto [without, with] = SidesOf(pair);
    return with.CpuPercent() - without.CpuPercent();
  }

  void AddCost(const Pair& pair) {
    const auto [without, with] = SidesOf(pair);
    if (with.checksum() != without.checksum()) {
      Fail(
          "{}: the work's checksum is {:.0f} with the profiler and {:.0f} without it, so the two "
          "runs did not do the same work",
          with.name(), with.checksum(), without.checksum());
    }
    pairs_.push_back({without.Cost(), with.Cost()});
  }

  // A pair for each core at a time.
  void AddPairs(size_t count) {
    for (const size_t end = pairs_.size() + count; pairs_.size() < end;) {
      std::vector<Pair> pairs;
      while (pairs.size() < std::min(cores_.size(), end - pairs_.size())) {
        const size_t number = pairs_.size() + pairs.size() + 1;
        pairs.push_back(PairCalled(fmt::format("{:02}-without", number),
                                   fmt::format("{:02}{}", number, kProfiledSuffix)));
      }
      ParallelFor(pairs.size(), pairs.size(),
                  [&](size_t i, size_t) { RunTogether(pairs[i], cores_[i], batch_); });
      for (const Pair& pair : pairs) AddCost(pair);
    }
  }

  static Cores CoresForPairs() {
    Cores cores = OwnCores();
    cores.resize(std::min(cores.size(), kMostPairsAtOnce));
    return cores;
  }

  fs::path folder_;
  const RunPlan& with_;
  const RunPlan& without_;
  const Batch& batch_;
  Expectation expectation_;
  Cores cores_ = CoresForPairs();
  std::vector<RunObservation> runs_;
  RunRecord shown_;  // The run that broke, or else the latest with the profiler.
  std::vector<CostPair> pairs_;
};

}  // namespace

RunRecord RunPairs(const fs::path& folder, const RunPlan& baseline, const Batch& batch) {
  MarkUnfinished(folder, batch);
  return PairRunner(folder, baseline, batch).Run();
}

}  // namespace stackproof
