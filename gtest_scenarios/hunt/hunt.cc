#include "gtest_scenarios/hunt/hunt.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <random>

#include "analysis/report/text.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/hunt/bug_report.h"
#include "gtest_scenarios/hunt/pursuit.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/runner/records.h"

namespace stackproof {
namespace {

using HuntClock = std::chrono::steady_clock;

// The seeds below it are for cells, and there is room above for STACKPROOF_SEED to name any later
// one.
constexpr uint64_t kFirstSeedOfHunts = 1000;
constexpr uint64_t kLastFirstSeed = 1'000'000'000;

// With few samples, any number of constructs may be in doubt.
constexpr size_t kMostMissesOfAProgram = 3;

// scripts/clean-data knows a hunt's folder by it.
constexpr std::string_view kLogOpening = "[stackproof] hunt\n";

class Hunter {
 public:
  Hunter(std::span<const Batch> cells, const std::function<void(const Catch&)>& report)
      : settings_(cells.front().settings),
        folder_(MakeRunFolder("hunt-" + cells.front().test.id.scenario, settings_)),
        log_(folder_ / "hunt.txt"),
        report_(report) {
    log_ << kLogOpening;
    for (const Batch& cell : cells) {
      const std::optional<Generator>& generator = cell.test.generator;
      std::set<std::string>& reported =
          reported_[generator && generator->style.work == WorkKind::kTime];
      grounds_.push_back({Trials(cell, folder_, reported), reported});
    }
  }

  fs::path Hunt() {
    const uint64_t first = settings_.seed
                               ? static_cast<uint64_t>(*settings_.seed)
                               : kFirstSeedOfHunts + std::random_device()() % kLastFirstSeed;
    Tell(fmt::format("hunting for {} s from seed {}, in {}", seconds(), first, folder_.string()));
    size_t count = 0;
    // Each mode gets a program, however short the hunt.
    for (; count < grounds_.size() || Elapsed() < seconds(); ++count)
      Try(first + count, grounds_[count % grounds_.size()]);
    Tell(fmt::format("tried {} in {} s and found {}", Plural(count, "program"), Elapsed(),
                     Plural(catches_, "new fault")));
    for (const Ground& ground : grounds_) {
      if (ground.runs == 0) continue;
      Tell(fmt::format(
          "{}: {}% of the samples had an impossible stack that no single construct explains",
          ground.trials.test().id.mode,
          FormatFixed(ground.torn_percent / static_cast<Real>(ground.runs), 2)));
    }
    return folder_;
  }

 private:
  struct Ground {
    Trials trials;
    std::set<std::string>& reported;
    EarlierRuns pool;  // A low rate is proved over several programs.
    Real torn_percent = 0;
    size_t runs = 0;
  };

  void Tell(const std::string& line) {
    Say(line);
    log_ << Printable(line) << '\n' << std::flush;
  }

  int seconds() const { return settings_.hunt_seconds.value_or(0); }
  int64_t Elapsed() const {
    return std::chrono::duration_cast<std::chrono::seconds>(HuntClock::now() - began_).count();
  }

  void Try(uint64_t seed, Ground& ground) {
    const Trials& trials = ground.trials;
    const std::shared_ptr<const Trial> trial = trials.Run(seed, ground.pool);
    ground.pool = trial->OpenFigures();
    if (const AssertionResult* torn = trial->Find(PossibleStacks::kKind);
        torn != nullptr && torn->actual) {
      ground.torn_percent += *torn->actual;
      ++ground.runs;
    }
    Tell(fmt::format("[{}/{} s] seed {}, {}: {}", Elapsed(), seconds(), seed, trials.test().id.mode,
                     Describe(*trial, trials)));
    const Outline outline = OutlineOf(seed, trials.generator().templates->language());
    size_t misses = 0;
    for (const Symptom& symptom : trial->symptoms()) {
      const std::string& id = symptom.check.id;
      if (trials.PassesOver(id)) continue;
      if (!symptom.is_proved && misses >= kMostMissesOfAProgram) continue;
      Tell("reducing: " + id);
      if (const auto least = Pursue(trials, {outline, trial, symptom})) {
        Report(*least, seed, ground);
      } else {
        ++misses;
        // A rate may yet be proved by more programs. A construct alone has had its samples.
        if (!symptom.check.construct.empty()) ground.pool.erase(symptom.check.key());
        Tell(id + (symptom.is_proved
                       ? " only appears together with constructs that have known faults"
                       : " did not appear again when it was tested alone"));
      }
    }
  }

  static std::string Describe(const Trial& trial, const Trials& trials) {
    std::vector<std::string> news;
    std::vector<std::string> old;
    for (const Symptom& symptom : trial.symptoms()) news.push_back(symptom.check.id);
    for (const BlockResult& block : trial.result().blocks) {
      for (const AssertionResult& check : block.assertions) {
        if (!check.holds() && trials.PassesOver(check.id)) old.push_back(check.id);
      }
    }
    return (news.empty() ? "nothing new" : "suspects " + Join(news)) +
           (old.empty() ? "" : "; already known: " + Join(old));
  }

  void Report(const Sighting& least, uint64_t seed, Ground& ground) {
    const Trials& trials = ground.trials;
    const AssertionResult& check = least.symptom.check;
    // Callers that are lost take the lines and the work below them along.
    std::vector<std::string> ids;
    for (const Symptom& symptom : least.trial->symptoms()) {
      if (symptom.check.id == check.id ||
          (!check.construct.empty() && symptom.check.construct == check.construct))
        ids.push_back(symptom.check.id);
    }
    ground.reported.insert(ids.begin(), ids.end());
    std::string stem = ReducedProgramStem(check.id);
    if (fs::exists(folder_ / stem)) stem += "-" + trials.test().id.mode;
    const std::string name = stem + "." + trials.generator().templates->language().ending;
    const std::string text = BugReport(least.outline, trials.generator(), check,
                                       least.trial->result().profiler, trials.test().id, name);
    WriteFile(folder_ / name, [&](std::ostream& out) { out << text; });
    fs::copy(least.trial->result().profiles_path, folder_ / stem,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    ++catches_;
    const auto lines = static_cast<size_t>(std::ranges::count(text, '\n'));
    const std::vector<const Construct*> constructs = ConstructsIn(least.outline);
    std::vector<std::string> message = {
        "found a new fault in a program with " + NamesOf(constructs), "  " + DescribeCheck(check),
        Printable(
            fmt::format("  reduced to {}: {}", Plural(lines, "line"), (folder_ / name).string())),
        "  to record it as a known bug, list these under \"fails\": " + Join(ids),
        "  to repeat it, run: " + CommandForSeed(seed, trials.test().id.scenario)};
    if (constructs.size() == 1) message.front() += ": " + Printable(constructs.front()->about);
    log_ << Join(message, "\n") << '\n' << std::flush;
    report_({folder_ / name, Join(message, "\n")});
  }

  const Settings& settings_;
  HuntClock::time_point began_ = HuntClock::now();
  fs::path folder_;
  std::ofstream log_;
  const std::function<void(const Catch&)>& report_;
  // By whether the mode is one of time. Allocations are seldom seen by the same code.
  std::map<bool, std::set<std::string>> reported_;
  std::vector<Ground> grounds_;
  size_t catches_ = 0;
};

}  // namespace

fs::path Hunt(std::span<const Batch> cells, const std::function<void(const Catch&)>& report) {
  return Hunter(cells, report).Hunt();
}

}  // namespace stackproof
