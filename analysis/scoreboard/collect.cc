#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/migrate.h"
#include "analysis/scoreboard/records.h"
#include "analysis/support/date.h"
#include "analysis/support/error.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

using ProfilerKey = std::tuple<std::string, std::string, std::string>;  // Runtime, name, variant.

ProfilerKey KeyOf(const CaseId& id) { return {id.runtime, id.profiler, id.variant}; }

// All that data/ has of one scenario.
struct Found {
  std::vector<CellResult> results;
  std::vector<CellResult> migrated;
  std::vector<CellResult> unread;  // Each may be of any test that began before its `began_ns`.

  CellResult Latest() {
    // A stored result stands for the runs of its test, and of those before it.
    const int64_t stored =
        results.empty() ? 0 : std::ranges::max(results, {}, &CellResult::began_ns).began_ns;
    for (CellResult& run : migrated) {
      if (run.began_ns > stored || run.outcome == CellOutcome::kNotRun)
        results.push_back(std::move(run));
    }
    if (results.empty()) return unread.back();
    std::ranges::stable_sort(results, {}, &CellResult::began_ns);
    const CellResult last = results.back();
    std::erase_if(results, [&](const CellResult& other) {
      const bool repeats = !last.inputs.empty() && other.inputs == last.inputs &&
                           other.outcome != CellOutcome::kNotRun;
      return other.began_ns != last.began_ns && !repeats;
    });
    for (const CellResult& damaged : unread) {
      if (damaged.began_ns > last.began_ns)
        results.push_back({.id = last.id, .reason = damaged.reason});
    }
    CellResult latest = Decide(results);
    latest.commit = last.commit;  // The others had the same inputs.
    return latest.outcome == CellOutcome::kNotRun ? Withdrawn(last, latest.reason) : latest;
  }

  static CellResult Withdrawn(const CellResult& result, const std::string& reason) {
    return {.id = result.id,
            .reason = reason,
            .profiler = result.profiler,
            .began_ns = result.began_ns,
            .adapter = result.adapter,
            .adapter_digest = result.adapter_digest,
            .is_old_release = result.is_old_release};
  }
};

class Collector {
 public:
  void Add(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) Fail("{} is not a folder", path.string());
    bool has_any = AddEntry(path);
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error))
      has_any |= AddEntry(entry.path());
    if (error) Fail("{}: cannot list: {}", path.string(), error.message());
    if (!has_any)
      Fail("{} has no runs of scenarios; give the data/ folder of a suite", path.string());
  }

  Scoreboard Finish() && {
    std::map<std::string, CellResult> latest;
    for (auto& [name, found] : found_) latest[name] = found.Latest();
    WithdrawOutdated(latest);
    Scoreboard board = {.profilers = ProfilersOf(latest)};
    for (const auto& [key, offer] : offers_) {
      for (const CellResult& offered : offer.cells) {
        CellResult& cell = board.cells.emplace_back(offered);
        const auto found = latest.find(offered.id.scenario);
        if (found == latest.end()) continue;
        const CaseId& id = found->second.id;
        if (KeyOf(id) == key && id.behaviour == cell.id.behaviour && id.mode == cell.id.mode) {
          cell = found->second;
          cell.is_old_release |= offered.is_old_release;  // An earlier release's result lacks it.
        } else if (found_.at(id.scenario).results.empty()) {
          cell.reason = found->second.reason;  // No file of it can be read.
          latest.erase(found);
        }
      }
    }
    // What an adapter no longer offers is left out.
    for (auto& [name, cell] : latest) {
      if (cell.id.behaviour.empty()) {
        board.folders.push_back(std::move(cell));
      } else if (!offers_.contains(KeyOf(cell.id))) {
        board.cells.push_back(std::move(cell));
      }
    }
    return board;
  }

 private:
  // False if it is nothing of ours.
  bool AddEntry(const fs::path& path) {
    static const Regex kRunFolder(R"((?s)^(.+)-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-\w{6}$)");
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    const std::string name = real.filename().string();
    const auto time = kRunFolder.Extract(name, R"(\2-\3-\4T\5:\6:\7Z)");
    const bool is_run = fs::exists(path / kRunFileName, error) ||
                        (time && fs::exists(path / kOutputFileName, error));
    const bool is_result = IsRecord(path, kResultPrefix);
    const bool is_offer = IsRecord(path, kOfferPrefix);
    if (!is_run && !is_result && !is_offer && !IsRecord(path, kUnrunPrefix)) return false;
    if (!seen_.insert(real).second) return true;
    try {
      if (is_offer) {
        Offer offer = ReadOffer(path);
        Offer& kept =
            offers_[{offer.profiler.runtime, offer.profiler.facts.name, offer.profiler.variant}];
        if (offer.time >= kept.time) kept = std::move(offer);
        return true;
      }
      const CellResult result = (is_run      ? ResultOfRunFolder
                                 : is_result ? ReadResult
                                             : ResultOfUnrun)(path);
      Found& found = found_[result.id.scenario];
      (is_result ? found.results : found.migrated).push_back(result);
    } catch (const InputError& damage) {
      // Only its name tells its scenario and its time. An offer gets a line of its own.
      const std::string scenario = is_run     ? kRunFolder.Extract(name, "\\1").value_or(name)
                                   : is_offer ? name
                                              : real.stem().string().substr(name.find('-') + 1);
      const int64_t before =
          is_run ? ParseRfc3339(time.value_or("")).value_or(0) + kNanosPerSecond : INT64_MAX;
      found_[scenario].unread.push_back(
          {.id = {scenario}, .reason = damage.what(), .began_ns = before});
    }
    return true;
  }

  // What was found before an adapter changed says nothing of it now.
  static void WithdrawOutdated(std::map<std::string, CellResult>& latest) {
    std::map<std::string, std::pair<int64_t, std::string>> digests;
    for (const auto& [name, result] : latest) {
      if (result.adapter.empty()) continue;
      auto& known = digests[result.adapter];
      known = std::max(known, {result.began_ns, result.adapter_digest});
    }
    std::erase_if(latest, [&](auto& one) {
      const CellResult& result = one.second;
      // That of an adapter's mistake, which a later test has found mended.
      return result.id.profiler.empty() && !result.adapter.empty() &&
             result.adapter_digest != digests.at(result.adapter).second;
    });
    for (auto& [name, result] : latest) {
      const auto now = digests.find(result.id.profiler);
      if (now != digests.end() && result.adapter_digest != now->second.second &&
          result.began_ns < now->second.first)
        result = Found::Withdrawn(
            result, result.adapter.empty()
                        ? "its adapter may have changed since an earlier release ran it"
                        : "its adapter has changed since it ran");
    }
  }

  std::vector<ScoredProfiler> ProfilersOf(const std::map<std::string, CellResult>& latest) const {
    std::map<ProfilerKey, ScoredProfiler> by_key;
    for (const auto& [key, offer] : offers_) by_key[key] = offer.profiler;
    std::map<ProfilerKey, std::set<std::string>> versions;
    for (const auto& [name, cell] : latest) {
      const CaseId& id = cell.id;
      if (id.behaviour.empty()) continue;
      by_key.try_emplace(
          KeyOf(id),
          ScoredProfiler{{id.profiler, "", cell.profiler.settings}, id.variant, id.runtime});
      if (!cell.profiler.version.empty() && cell.outcome != CellOutcome::kNotRun)
        versions[KeyOf(id)].insert(cell.profiler.version);
    }
    std::vector<ScoredProfiler> profilers;
    for (auto& [key, profiler] : by_key) {
      // Cells that were run at different times may be of different versions.
      profiler.facts.version =
          Join(std::vector(versions[key].begin(), versions[key].end()), " and ");
      profilers.push_back(std::move(profiler));
    }
    return profilers;
  }

  std::set<fs::path> seen_;
  std::map<std::string, Found> found_;
  std::map<ProfilerKey, Offer> offers_;
};

}  // namespace

Commit Scoreboard::LatestCommit() const {
  const CellResult* latest = nullptr;
  ForEach([&](const CellResult& result) {
    if (Ran(result.outcome) && (latest == nullptr || result.began_ns > latest->began_ns))
      latest = &result;
  });
  Commit commit = latest == nullptr ? Commit() : latest->commit;
  ForEach([&](const CellResult& result) {
    commit.is_dirty |= result.commit.id == commit.id && result.commit.is_dirty;
  });
  return commit;
}

Scoreboard CollectScoreboard(const std::vector<fs::path>& paths) {
  Collector collector;
  for (const fs::path& path : paths) collector.Add(path);
  return std::move(collector).Finish();
}

}  // namespace stackproof
