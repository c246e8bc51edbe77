#include "analysis/run/analyze.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "analysis/expectation/lint.h"
#include "analysis/formats/foreign.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/succession.h"
#include "analysis/run/adapt.h"
#include "analysis/run/control.h"
#include "analysis/run/gaps.h"
#include "analysis/run/ledger.h"
#include "analysis/run/merged_block.h"
#include "analysis/run/run_assertions.h"
#include "analysis/run/run_file.h"
#include "analysis/run/separate_block.h"
#include "analysis/run/settle_doubts.h"
#include "analysis/run/truth_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "analysis/support/parallel.h"
#include "analysis/support/text.h"
#include "analysis/verdict/known_bug.h"
#include "analysis/verdict/settle_intervals.h"

namespace stackproof {
namespace {

// What one block has gathered so far.
struct BlockRun {
  const Block* block = nullptr;
  std::set<std::string> selected;
  std::vector<JudgedRecord> judged;
  std::vector<std::string> profiles;  // The selected files that were read.
  std::vector<MergedFile> merged;
  std::string outside_run;          // Of the first merged file that is dated so.
  std::vector<DatedProfile> dated;  // Only if the block asserts on gaps.
  bool lost_a_file = false;
};

// What one file gave. It is worked out apart from all others, and so on any thread.
struct FileResult {
  std::vector<std::string> errors;
  bool is_lost = false;
  bool is_profile = false;
  bool is_empty = false;
  Records records;  // Only if a block merges them, so that the rest do not pile up in memory.
  std::string outside_run;
  std::vector<std::vector<JudgedRecord>> by_block;
  std::vector<std::vector<DatedProfile>> dated_by_block;
  RuleUse frame_rules;
};

std::optional<int64_t> StartOf(const Profile& profile) {
  return profile.segments.empty() ? std::nullopt : profile.segments.front().span.start_ns;
}

Records LoadAdapted(const RunFolder& folder, const std::string& name, const Adaptation& adapt,
                    RuleUse* use = nullptr) {
  Records records;
  try {
    records = folder.Load(name);
  } catch (const NoSamples&) {
    if (!adapt.has_brief_profiles) throw;
    return std::make_shared<std::vector<Profile>>();
  }
  return WithContext(name, [&] { return Adapt(std::move(records), adapt, use); });
}

class Analyzer {
 public:
  Analyzer(const Expectation& expectation, const RunFolder& folder, AnalyzeOptions options)
      : expectation_(expectation), folder_(folder), options_(std::move(options)), truths_(folder) {
    options_.judge.allowed_rules = expectation.allowed_rules;
    for (const Block& block : expectation.blocks) {
      const std::vector<std::string> selected = folder.Select(block.file_regex);
      runs_.push_back({.block = &block, .selected = {selected.begin(), selected.end()}});
    }
  }

  RunResult Analyze() && {
    result_ = {.expectation_path = expectation_.path,
               .test_name = expectation_.test_name,
               .profiles_path = folder_.path().string(),
               .strict = options_.strict,
               .warnings = Lint(expectation_),
               .notes = expectation_.remarks};
    ReadRunFiles();
    ReadCallGraphs();

    const std::vector<std::string> names = SelectedNames(expectation_, folder_);
    // A run.json that cannot be read is an error already.
    if (result_.errors.empty()) run_times_ = RunTimesOf(folder_, names);
    JudgeFiles(names);
    for (BlockRun& run : runs_) Finish(run);
    JudgeWholeRun();
    ledger_.Close(folder_, result_);
    SettleDoubts(expectation_, result_);
    SettleIntervals(expectation_.earlier_runs, result_);
    MatchKnownBugs(expectation_.known_bugs, result_);
    NoteWaiting();
    for (const auto& [rule, amount] : frame_rules_.touched)
      result_.frame_rules[rule] = frame_rules_.total > 0 ? 100 * amount / frame_rules_.total : 0;
    return std::move(result_);
  }

 private:
  void AddError(const std::string& message) {
    if (errors_.insert(message).second) result_.errors.push_back(message);
  }

  void Warn(const Warning& warning) {
    if (warnings_.emplace(warning.place.path, warning.message).second)
      result_.warnings.push_back(warning);
  }

  void ReadRunFiles() {
    std::optional<Real> least_stolen;
    for (const std::string& name : folder_.run_file_names()) {
      try {
        const RunFile run = LoadRunFile(folder_, name);
        if (!run.profiler.name.empty() || !run.profiler.settings.empty())
          result_.profiler = run.profiler;
        if (!run.failure.empty())
          result_.problems.push_back(Printable(fmt::format("{} says that {}", name, run.failure)));
        NoteStolenTime(run);
        least_stolen = std::min(run.stolen_seconds, least_stolen.value_or(run.stolen_seconds));
        DoubtAShortRun(run);
      } catch (const InputError& error) {
        AddError(error.what());
      }
    }
    options_.judge.stolen_seconds = least_stolen.value_or(0);
  }

  void ReadCallGraphs() {
    options_.judge.graphs = &graphs_;
    for (const Block& block : expectation_.blocks) {
      const auto* calls = FirstOf<PossibleStacks>(block.assertions);
      if (calls == nullptr || !ledger_.used.insert(calls->file).second) continue;
      try {
        graphs_[calls->file] = LoadCallGraph(folder_, calls->file);
      } catch (const InputError& error) {
        AddError(error.what());
      }
    }
  }

  // No clock of a workload can allow for it: whether a sampler counts it depends on whether the
  // sampler's own core was taken too.
  void NoteStolenTime(const RunFile& run) {
    if (run.stolen_seconds < 0.1 || !run.seconds || run.stolen_seconds * 20 < *run.seconds) return;
    result_.notes.push_back(
        fmt::format("the machine was disturbed: a hypervisor took {} s from its cores in a run of "
                    "{} s, and a sampler that uses the wall clock may count or miss that time",
                    FormatFixed(run.stolen_seconds, 2), FormatFixed(*run.seconds, 2)));
  }

  // A profiler that is on writes nothing either, if its program ends at once.
  void DoubtAShortRun(const RunFile& run) {
    const Real least = run.seconds_asked ? *run.seconds_asked / 2 : 1;
    if (!run.seconds || *run.seconds >= least) return;
    short_run_ =
        fmt::format("the run ended after {} s{}, too soon to show that no profile is written",
                    FormatFixed(*run.seconds, 2),
                    run.seconds_asked ? " of " + FormatNumber(*run.seconds_asked) : "");
  }

  AssertionResult JudgeOne(const NoProfiles& none) {
    std::vector<std::string> profiles;
    for (const std::string& name : folder_.names()) {
      try {
        const std::string sign = folder_.SignOfProfile(name);
        if (!sign.empty()) profiles.push_back(fmt::format("{} ({})", name, sign));
      } catch (const InputError& error) {
        AddError(error.what());
      }
      if (!IsNeverAProfile(BaseName(name))) ledger_.used.insert(name);
    }
    AssertionResult check = JudgeNoProfiles(none, folder_, profiles);
    if (check.holds() && !short_run_.empty()) check.Doubt("short_run", short_run_);
    return check;
  }

  AssertionResult JudgeOne(const ValidProfiles& valid) {
    std::vector<std::string> names =
        runs_.empty() ? folder_.Select(valid.file_regex) : SelectedNames(expectation_, folder_);
    std::erase_if(names, [&](const std::string& name) { return ledger_.own.contains(name); });
    ledger_.used.insert(names.begin(), names.end());
    return JudgeValidity(valid, folder_, names);
  }

  AssertionResult JudgeOne(const Fact& fact) {
    const TruthSum all = truths_.Add(folder_.truth_names());
    UseTruth(all);
    return JudgeFact(fact, all.usable(), folder_);
  }

  AssertionResult JudgeOne(const Unchanged& same) { return JudgeUnchanged(same, folder_); }

  void JudgeWholeRun() {
    BlockResult whole;
    for (const RunAssertion& assertion : expectation_.assertions) {
      whole.assertions.push_back(
          std::visit([this](const auto& one) { return JudgeOne(one); }, assertion));
    }
    if (!whole.assertions.empty()) result_.blocks.push_back(std::move(whole));
  }

  // The truth has the clock that each mode measures, so a busy machine changes no verdict.
  void NoteWaiting() {
    const Truth truth = truths_.Add(folder_.truth_names()).truth;
    const Real waited = truth.Find(kTruthWaitedKey).value_or(0);
    const Real ran = truth.Find("total_cpu_ns").value_or(truth.Find(kTruthCpuKey).value_or(0));
    if (waited < kNanosPerSecond / 10.0 || waited * 10 <= waited + ran) return;
    result_.notes.push_back(fmt::format(
        "the machine was busy: the workload waited {} s for a core, and ran for {} s",
        FormatFixed(waited / kNanosPerSecond, 2), FormatFixed(ran / kNanosPerSecond, 2)));
  }

  void UseTruth(const Block& block, const TruthSum& truth) {
    if (!TruthKeysOf(block).empty()) UseTruth(truth);
  }

  void UseTruth(const TruthSum& truth) {
    ledger_.used.insert(truth.names.begin(), truth.names.end());
    if (!truth.error.empty()) AddError(truth.error);
  }

  // A page with a flame graph for each of a thousand files would not open.
  void LimitPictures(BlockResult& result) {
    constexpr int kMost = 12;
    int& drawn = result.AllHold() ? pictures_of_passes_ : pictures_of_failures_;
    if (++drawn > kMost) result.picture.reset();
  }

  // Why the record cannot be of this run. Empty if it can.
  std::string WhyOutsideRun(const std::string& name, const Profile& record) const {
    const auto time = run_times_.find(folder_.PathOf(name));
    const auto found =
        time == run_times_.end() ? std::nullopt : FindOutsideRun(record, time->second);
    if (!found || std::ranges::count(expectation_.allowed_rules, found->rule) > 0) return "";
    return fmt::format("in {}, {}", name, found->message);
  }

  FileResult JudgeFile(const std::string& name) const {
    FileResult file = {.by_block = std::vector<std::vector<JudgedRecord>>(runs_.size()),
                       .dated_by_block = std::vector<std::vector<DatedProfile>>(runs_.size())};
    Records records;
    try {
      records = options_.load ? options_.load(name)
                              : LoadAdapted(folder_, name, expectation_.adapt, &file.frame_rules);
    } catch (const InputError& error) {
      file.errors.emplace_back(error.what());
      file.is_lost = true;
    }
    if (!records) return file;
    file.is_empty = records->empty();
    if (file.is_empty) return file;
    file.is_profile = true;

    std::vector<const Block*> blocks;
    std::vector<std::vector<JudgedRecord>*> takers;
    for (size_t i = 0; i < runs_.size(); ++i) {
      if (!runs_[i].selected.contains(name)) continue;
      if (runs_[i].block->merge_files) {
        file.records = records;
      } else {
        blocks.push_back(runs_[i].block);
        takers.push_back(&file.by_block[i]);
      }
    }
    const Truth& truth = truths_.Beside(name).usable();
    for (size_t number = 1; const Profile& record : *records) {
      const std::string title = records->size() == 1 ? name : fmt::format("{}#{}", name, number++);
      for (const Loss& loss : record.losses) {
        if (loss.kind.grade == LossGrade::kError)
          file.errors.push_back(fmt::format("{}: {} [{}]", title, loss.Describe(), loss.kind.name));
      }
      for (size_t i = 0; i < runs_.size(); ++i) {
        const Block& block = *runs_[i].block;
        if (FirstOf<MaxGap>(block.assertions) != nullptr &&
            (block.profile_type.empty() || ChooseType(record, block.profile_type)))
          file.dated_by_block[i].push_back({title, StretchOf(record, name)});
      }
      const std::string outside_run = WhyOutsideRun(name, record);
      if (file.outside_run.empty()) file.outside_run = outside_run;
      if (blocks.empty()) continue;
      std::vector<BlockResult> results = Judge(record, blocks, truth, options_.judge);
      const std::set<std::string> processes = ProcessesOf(record, name, truths_.processes());
      for (size_t i = 0; i < takers.size(); ++i) {
        results[i].files = {title};
        if (!outside_run.empty()) results[i].Doubt("outside_run", outside_run);
        const auto type = ChooseType(record, results[i].served_type);
        takers[i]->push_back({std::move(results[i]), name, record.format, record.clock,
                              StartOf(record), processes,
                              type && IsLevel(record.Type(type->type))});
      }
    }
    return file;
  }

  void Gather(const std::string& name, FileResult file) {
    for (const std::string& error : file.errors) AddError(error);
    frame_rules_.total += file.frame_rules.total;
    for (const auto& [rule, amount] : file.frame_rules.touched)
      frame_rules_.touched[rule] += amount;
    ledger_.used.insert(name);
    if (file.is_empty) {
      result_.left_out.push_back({name, "no_samples", "a brief profile that has no samples"});
    } else if (!file.is_profile && !file.is_lost) {
      ledger_.own.insert(name);
    }
    for (size_t i = 0; i < runs_.size(); ++i) {
      BlockRun& run = runs_[i];
      if (!run.selected.contains(name)) continue;
      run.lost_a_file |= file.is_lost;
      if (!file.is_profile) continue;
      run.profiles.push_back(name);
      std::ranges::move(file.dated_by_block[i], std::back_inserter(run.dated));
      if (run.block->merge_files) run.merged.push_back({name, file.records});
      if (run.outside_run.empty()) run.outside_run = file.outside_run;
      for (JudgedRecord& judged : file.by_block[i]) {
        LimitPictures(judged.result);
        run.judged.push_back(std::move(judged));
      }
    }
  }

  // In batches, so that pictures are dropped before many have been drawn.
  void JudgeFiles(std::span<const std::string> names) {
    while (!names.empty()) {
      std::vector<FileResult> files(std::min<size_t>(names.size(), 64));
      ParallelFor(files.size(), [&](size_t i) { files[i] = JudgeFile(names[i]); });
      for (size_t i = 0; i < files.size(); ++i) Gather(names[i], std::move(files[i]));
      names = names.subspan(files.size());
    }
  }

  std::vector<BlockResult> FinishSeparateFiles(BlockRun& run) {
    const Block& block = *run.block;
    std::set<const TruthSum*> truths;
    for (const std::string& name : run.profiles) truths.insert(&truths_.Beside(name));
    for (const TruthSum* truth : truths) UseTruth(block, *truth);
    if (expectation_.allow_first_profile_failure) ExcuseFirst(run.judged);
    DoubtSharedTruths(run.judged, truths_);

    std::vector<BlockResult> results;
    std::map<std::string, std::set<std::string>> processes;
    for (JudgedRecord& judged : run.judged) {
      processes[judged.file].merge(judged.processes);
      results.push_back(std::move(judged.result));
    }
    std::vector<std::string> orphans = truths_.Orphans(block, run.profiles);
    Append(orphans, truths_.OrphansByProcess(block, processes));
    if (!orphans.empty() && !run.lost_a_file) {
      ledger_.used.insert(orphans.begin(), orphans.end());
      results.push_back(Unjudgeable(block, ""));
      results.back().Doubt("lost_profile",
                           "a process wrote a truth file but no profile: " + ListSome(orphans));
    }
    return results;
  }

  void Finish(BlockRun& run) {
    const Block& block = *run.block;
    std::vector<BlockResult> results;
    if (!run.merged.empty()) {
      MergedResult merged = JudgeMerged(block, run.merged, truths_, options_.judge);
      UseTruth(block, merged.truth);
      if (!run.outside_run.empty()) merged.result.Doubt("outside_run", run.outside_run);
      results.push_back(std::move(merged.result));
    } else if (!run.judged.empty()) {
      results = FinishSeparateFiles(run);
    } else if (!run.lost_a_file) {
      const std::string rule = block.file_regex.empty()
                                   ? "has a default profile name (set pprof-regex for others)"
                                   : fmt::format("matches pprof-regex /{}/", block.file_regex);
      results.push_back(Unjudgeable(
          block, fmt::format("no file {}; the folder has: {}{}", rule, ListSome(folder_.names()),
                             AdviceOnForeignFiles(folder_.Paths()))));
    }
    if (const auto* most = FirstOf<MaxGap>(block.assertions);
        most != nullptr && !run.profiles.empty()) {
      results.push_back({.assertions = {JudgeGaps(*most, run.dated)}});
    }
    for (BlockResult& result : results) {
      for (const Warning& warning : result.warnings) Warn(warning);
      result_.blocks.push_back(std::move(result));
    }
  }

  const Expectation& expectation_;
  const RunFolder& folder_;
  AnalyzeOptions options_;
  const TruthFiles truths_;
  std::vector<BlockRun> runs_;
  std::map<std::string, ProgramCalls> graphs_;
  std::map<fs::path, RunTime> run_times_;
  std::string short_run_;  // Why no run shows that it would write no profile.
  Ledger ledger_;
  RuleUse frame_rules_;
  RunResult result_;
  std::set<std::string> errors_;
  std::set<std::pair<std::string, std::string>> warnings_;
  int pictures_of_passes_ = 0;
  int pictures_of_failures_ = 0;
};

}  // namespace

RunResult Analyze(const Expectation& expectation, const RunFolder& folder,
                  const AnalyzeOptions& options) {
  return Analyzer(expectation, folder, options).Analyze();
}

std::vector<std::string> SelectedNames(const Expectation& expectation, const RunFolder& folder) {
  std::set<std::string> names;
  for (const Block& block : expectation.blocks) {
    std::ranges::move(folder.Select(block.file_regex), std::inserter(names, names.end()));
  }
  std::vector<std::string> sorted(names.begin(), names.end());
  std::ranges::sort(sorted, NaturalLess);
  return sorted;
}

ProgramCalls LoadCallGraph(const RunFolder& folder, const std::string& name) {
  std::string bytes = folder.Read(name);
  return WithContext(folder.PathOf(name).string(),
                     [&] { return ReadCallGraph(ParseJsonTree(std::move(bytes))); });
}

LoadedFiles LoadFiles(const RunFolder& folder, const std::vector<std::string>& names,
                      const Adaptation& adapt) {
  LoadedFiles files;
  for (const std::string& name : names) {
    if (Records records = LoadAdapted(folder, name, adapt); records && !records->empty())
      files.emplace(name, std::move(records));
  }
  return files;
}

RunResult AnalyzeLoaded(const Expectation& expectation, const RunFolder& folder,
                        const LoadedFiles& files, AnalyzeOptions options) {
  options.load = [&](const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? nullptr : found->second;
  };
  return Analyze(expectation, folder, options);
}

}  // namespace stackproof
