#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "analysis/scoreboard/scoreboard.h"
#include "analysis/scoreboard/stored_runs.h"
#include "analysis/support/date.h"
#include "analysis/support/error.h"
#include "analysis/support/number.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using ProfilerKey = std::tuple<std::string, std::string, std::string>;  // Runtime, name, variant.

ProfilerKey KeyOf(const ScoredCell& cell) { return {cell.runtime, cell.profiler, cell.variant}; }

// One run that fails is a failure, however many pass beside it.
ScoredCell JoinRuns(const std::vector<const StoredRun*>& runs) {
  const auto weight = [](const StoredRun* run) {
    return run->cell.outcome == CellOutcome::kFails ? kCellOutcomes.size()
                                                    : static_cast<size_t>(run->cell.outcome);
  };
  ScoredCell joined = std::ranges::max(runs, {}, weight)->cell;
  joined.runs = joined.passed_runs = 0;
  for (const StoredRun* run : runs) {
    joined.runs += run->cell.runs;
    joined.passed_runs += run->cell.passed_runs;
    KeepFurthest(joined.total_error_percent, run->cell.total_error_percent);
    KeepFurthest(joined.share_error_points, run->cell.share_error_points);
  }
  return joined;
}

// A run whose batch is unknown may belong to the latest test, unless it is from before that began.
bool MayBeOf(const StoredRun& unread, const StoredRun& first_of_test) {
  const auto began = ParseInteger<int64_t>(first_of_test.batch);
  const auto time = ParseRfc3339(unread.time);
  return unread.time >= first_of_test.time || (began && time && *time + kNanosPerSecond > *began);
}

// What the readable runs found no longer stands, unless it is a failure.
void Withdraw(ScoredCell& cell, const std::string& reason) {
  if (cell.outcome == CellOutcome::kFails) return;
  cell = ScoredCell{.scenario = cell.scenario,
                    .test = cell.test,
                    .description = cell.description,
                    .runtime = cell.runtime,
                    .profiler = cell.profiler,
                    .variant = cell.variant,
                    .behaviour = cell.behaviour,
                    .mode = cell.mode,
                    .reason = reason};
}

class Collector {
 public:
  void Add(const fs::path& path) {
    const size_t before = found_;
    std::error_code error;
    if (!fs::is_directory(path, error)) Fail("{} is not a folder", path.string());
    AddEntry(path);
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error))
      AddEntry(entry.path());
    if (error) Fail("{}: cannot list: {}", path.string(), error.message());
    if (found_ == before)
      Fail("{} has no runs of scenarios; give the data/ folder of a suite", path.string());
  }

  Scoreboard Finish() && {
    std::ranges::stable_sort(offers_, {}, &StoredOffer::time);
    std::ranges::stable_sort(runs_, {},
                             [](const StoredRun& run) { return std::tie(run.time, run.batch); });
    std::map<ProfilerKey, const StoredOffer*> offers;
    for (const StoredOffer& offer : offers_) {
      const ProfilerKey key = {offer.profiler.runtime, offer.profiler.facts.name,
                               offer.profiler.variant};
      offers[key] = &offer;
      profilers_[key] = offer.profiler;
    }
    std::map<std::string, ScoredCell> latest = Latest();
    Scoreboard board;
    for (const auto& [key, offer] : offers) {
      for (const ScoredCell& offered : offer->cells) {
        const auto found = latest.find(offered.scenario);
        if (found != latest.end() && only_unread_.contains(offered.scenario)) {
          board.cells.push_back(offered);
          board.cells.back().reason = found->second.reason;
          latest.erase(found);
          continue;
        }
        const bool has_run = found != latest.end() && KeyOf(found->second) == key &&
                             found->second.behaviour == offered.behaviour &&
                             found->second.mode == offered.mode;
        board.cells.push_back(has_run ? found->second : offered);
      }
    }
    // What an adapter no longer offers is left out.
    for (auto& [name, cell] : latest) {
      if (!offers.contains(KeyOf(cell)))
        (cell.profiler.empty() ? board.folders : board.cells).push_back(std::move(cell));
    }
    for (auto& [key, profiler] : profilers_) board.profilers.push_back(std::move(profiler));
    return board;
  }

 private:
  void AddEntry(const fs::path& path) {
    std::error_code error;
    std::optional<StoredRun> run = ReadStoredRun(path);
    std::optional<StoredOffer> offer;
    try {
      offer = ReadStoredOffer(path);
    } catch (const InputError& damage) {
      // The adapter's runs still count. The file gets a line of its own, so that it is seen.
      run = StoredRun{.cell = {.scenario = path.filename().string(), .reason = damage.what()}};
    }
    found_ += offer || run ? 1 : 0;
    if (!seen_.insert(fs::weakly_canonical(path, error)).second) return;
    if (offer) offers_.push_back(std::move(*offer));
    if (run) runs_.push_back(std::move(*run));
  }

  // By scenario: the runs of its last test.
  std::map<std::string, ScoredCell> Latest() {
    std::map<std::string, std::vector<const StoredRun*>> by_scenario;
    for (const StoredRun& run : runs_) {
      if (run.is_unread) continue;
      std::vector<const StoredRun*>& kept = by_scenario[run.cell.scenario];
      if (!kept.empty() && (run.batch.empty() || kept.back()->batch != run.batch)) kept.clear();
      kept.push_back(&run);
    }
    std::map<std::string, ScoredCell> latest;
    std::map<ProfilerKey, std::set<std::string>> versions;
    for (const auto& [name, runs] : by_scenario) {
      const ScoredCell& cell = latest[name] = JoinRuns(runs);
      const ProfilerFacts& facts = runs.back()->profiler;
      if (cell.profiler.empty()) continue;
      profilers_.try_emplace(
          KeyOf(cell),
          ScoredProfiler{{cell.profiler, "", facts.settings}, cell.variant, cell.runtime});
      if (!facts.version.empty()) versions[KeyOf(cell)].insert(facts.version);
    }
    for (const StoredRun& run : runs_) {
      if (!run.is_unread) continue;
      const std::string& name = run.cell.scenario;
      if (!by_scenario.contains(name)) {
        latest[name] = run.cell;
        only_unread_.insert(name);
      } else if (MayBeOf(run, *by_scenario.at(name).front())) {
        Withdraw(latest.at(name), run.cell.reason);
      }
    }
    // Cells that were run at different times may be of different versions.
    for (const auto& [key, all] : versions)
      profilers_.at(key).facts.version = Join(std::vector(all.begin(), all.end()), " and ");
    return latest;
  }

  size_t found_ = 0;
  std::set<fs::path> seen_;
  std::set<std::string> only_unread_;  // The scenarios of which no run can be read.
  std::vector<StoredRun> runs_;
  std::vector<StoredOffer> offers_;
  std::map<ProfilerKey, ScoredProfiler> profilers_;
};

}  // namespace

Scoreboard CollectScoreboard(const std::vector<fs::path>& paths) {
  Collector collector;
  for (const fs::path& path : paths) collector.Add(path);
  return std::move(collector).Finish();
}

}  // namespace stackproof
