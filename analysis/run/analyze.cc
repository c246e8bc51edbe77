#include "analysis/run/analyze.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "analysis/expectation/lint.h"
#include "analysis/profile/meaning.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/parallel.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::string ListSome(std::vector<std::string> names) {
  constexpr size_t kShown = 20;
  if (names.empty()) return "no files";
  const size_t hidden = names.size() - std::min(names.size(), kShown);
  names.resize(names.size() - hidden);
  return Join(names) + (hidden > 0 ? fmt::format(" and {} more", hidden) : "");
}

// What one block has gathered so far.
struct BlockRun {
  const Block* block = nullptr;
  std::vector<std::string> selected;
  std::vector<BlockResult> block_results;
  std::vector<std::string> merged_names;
  std::vector<Records> merged_files;
  bool lost_a_file = false;

  bool Takes(const std::string& name) const { return std::ranges::binary_search(selected, name); }
};

// What one file gave. It is worked out apart from all others, and so on any thread.
struct FileResult {
  std::vector<std::string> errors;
  bool is_lost = false;
  Records records;  // Only if a block merges them, so that the rest do not pile up in memory.
  std::vector<std::vector<BlockResult>> block_results;  // For each block.
};

class Analyzer {
 public:
  Analyzer(const Expectation& expectation, const RunFolder& folder, const AnalyzeOptions& options)
      : expectation_(expectation), folder_(folder), options_(options) {
    for (const Block& block : expectation.blocks) {
      runs_.push_back({.block = &block, .selected = folder.Select(block.file_regex)});
    }
  }

  RunResult Analyze() && {
    result_ = {.expectation_path = expectation_.path,
               .test_name = expectation_.test_name,
               .profiles_path = folder_.path().string(),
               .strict = options_.strict,
               .warnings = Lint(expectation_)};
    if (expectation_.no_profiles) JudgeAbsence(*expectation_.no_profiles);
    JudgeFiles(SelectedNames(expectation_, folder_));
    for (BlockRun& run : runs_) Finish(run);
    return std::move(result_);
  }

 private:
  void AddError(const std::string& message) {
    if (std::ranges::find(result_.errors, message) == result_.errors.end()) {
      result_.errors.push_back(message);
    }
  }

  void JudgeAbsence(const Place& place) {
    std::vector<std::string> profiles;
    for (const std::string& name : folder_.names()) {
      try {
        const std::string sign = folder_.SignOfProfile(name);
        if (!sign.empty()) profiles.push_back(fmt::format("{} ({})", name, sign));
      } catch (const InputError& error) {
        AddError(error.what());
      }
    }
    AssertionResult check = {
        .kind = AssertionKind::kNoProfiles,
        .place = place,
        .subject = "no profiles",
        .outcome = profiles.empty() ? Outcome::kHolds : Outcome::kFails,
        .message = profiles.empty() ? "expected none, found none among " + ListSome(folder_.names())
                                    : "expected none, found " + ListSome(profiles)};
    result_.block_results.push_back({.checks = {std::move(check)}});
  }

  // A damaged truth file matters only to blocks that use it.
  Truth TruthFor(std::span<const std::string> names, std::span<const Block* const> blocks,
                 std::vector<std::string>& errors) const {
    try {
      return folder_.TruthFor(names, blocks.front()->merge_files);
    } catch (const InputError& error) {
      for (const Block* block : blocks) {
        if (std::ranges::any_of(block->entries, &Entry::UsesTruth))
          errors.emplace_back(error.what());
      }
      return {};
    }
  }

  // A page with a flame graph for each of a thousand files would not open.
  void LimitPictures(BlockResult& block_result) {
    constexpr int kMost = 12;
    int& drawn = block_result.AllHold() ? pictures_of_passes_ : pictures_of_failures_;
    if (++drawn > kMost) block_result.picture.reset();
  }

  FileResult JudgeFile(const std::string& name) const {
    FileResult result = {.block_results = std::vector<std::vector<BlockResult>>(runs_.size())};
    Records records;
    try {
      records = options_.load ? options_.load(name) : folder_.Load(name);
    } catch (const InputError& error) {
      result.errors.emplace_back(error.what());
      result.is_lost = true;
    }
    if (!records) return result;

    std::vector<const Block*> blocks;
    std::vector<std::vector<BlockResult>*> takers;
    for (size_t i = 0; i < runs_.size(); ++i) {
      if (!runs_[i].Takes(name)) continue;
      if (runs_[i].block->merge_files) {
        result.records = records;
      } else {
        blocks.push_back(runs_[i].block);
        takers.push_back(&result.block_results[i]);
      }
    }
    if (blocks.empty()) return result;
    const Truth truth = TruthFor({&name, 1}, blocks, result.errors);
    for (size_t record = 0; record < records->size(); ++record) {
      std::vector<BlockResult> block_results =
          Judge((*records)[record], blocks, truth, options_.judge);
      for (size_t i = 0; i < takers.size(); ++i) {
        block_results[i].files = {records->size() == 1 ? name
                                                       : fmt::format("{}#{}", name, record + 1)};
        takers[i]->push_back(std::move(block_results[i]));
      }
    }
    return result;
  }

  void Gather(const std::string& name, FileResult result) {
    for (const std::string& error : result.errors) AddError(error);
    for (size_t i = 0; i < runs_.size(); ++i) {
      BlockRun& run = runs_[i];
      if (!run.Takes(name)) continue;
      run.lost_a_file |= result.is_lost;
      if (run.block->merge_files && result.records) {
        run.merged_names.push_back(name);
        run.merged_files.push_back(result.records);
      }
      for (BlockResult& block_result : result.block_results[i]) {
        LimitPictures(block_result);
        run.block_results.push_back(std::move(block_result));
      }
    }
  }

  // In batches, so that pictures are dropped before many have been drawn.
  void JudgeFiles(std::span<const std::string> names) {
    while (!names.empty()) {
      std::vector<FileResult> results(std::min<size_t>(names.size(), 64));
      ParallelFor(results.size(), [&](size_t i) { results[i] = JudgeFile(names[i]); });
      for (size_t i = 0; i < results.size(); ++i) Gather(names[i], std::move(results[i]));
      names = names.subspan(results.size());
    }
  }

  // A file that has the type under another name or unit would silently add nothing to the total.
  static std::string TypeClash(const BlockRun& run, const Profile& merged) {
    const auto chosen = ChooseType(merged, run.block->profile_type);
    for (size_t i = 0; chosen && i < run.merged_files.size(); ++i) {
      for (const Profile& record : *run.merged_files[i]) {
        const auto own = ChooseType(record, run.block->profile_type);
        if (own && record.Type(own->type) != merged.Type(chosen->type)) {
          return fmt::format("cannot merge: {} has {} as {} ({}), and another file as {} ({})",
                             run.merged_names[i], run.block->profile_type,
                             record.Type(own->type).name, record.Type(own->type).unit,
                             merged.Type(chosen->type).name, merged.Type(chosen->type).unit);
        }
      }
    }
    return "";
  }

  BlockResult JudgeMerged(const BlockRun& run) {
    std::vector<const Profile*> profiles;
    for (const Records& records : run.merged_files) {
      for (const Profile& record : *records) profiles.push_back(&record);
    }
    const Profile merged = Merge(profiles);
    const std::span blocks(&run.block, 1);
    const std::string clash = TypeClash(run, merged);
    std::vector<std::string> errors;
    const Truth truth = TruthFor(run.merged_names, blocks, errors);
    for (const std::string& error : errors) AddError(error);
    BlockResult block_result = clash.empty() ? Judge(merged, blocks, truth, options_.judge)[0]
                                             : Unjudgeable(*run.block, clash);
    block_result.files = run.merged_names;
    return block_result;
  }

  void Finish(BlockRun& run) {
    const Block& block = *run.block;
    if (!run.merged_files.empty()) run.block_results.push_back(JudgeMerged(run));
    if (run.block_results.empty() && !run.lost_a_file) {
      const std::string rule = block.file_regex.empty()
                                   ? "has a default profile name (set pprof-regex for others)"
                                   : fmt::format("matches pprof-regex /{}/", block.file_regex);
      run.block_results.push_back(Unjudgeable(
          block,
          fmt::format("no profile {}; the folder has: {}", rule, ListSome(folder_.names()))));
    }
    if (run.block_results.size() > 1) {
      // Excusing the only profile would check nothing.
      run.block_results.front().excused = expectation_.allow_first_profile_failure;
      if (std::ranges::any_of(block.entries, [](const Entry& entry) {
            return entry.value && entry.value->from_truth;
          })) {
        run.block_results.front().notes.emplace_back(
            "each profile is held against the whole truth; \"merge_files\": true adds them up");
      }
    }
    for (BlockResult& block_result : run.block_results) {
      for (const Warning& warning : block_result.warnings) {
        if (std::ranges::find(result_.warnings, warning) == result_.warnings.end()) {
          result_.warnings.push_back(warning);
        }
      }
      result_.block_results.push_back(std::move(block_result));
    }
  }

  const Expectation& expectation_;
  const RunFolder& folder_;
  const AnalyzeOptions& options_;
  std::vector<BlockRun> runs_;
  RunResult result_;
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
  return {names.begin(), names.end()};
}

LoadedFiles LoadFiles(const RunFolder& folder, const std::vector<std::string>& names) {
  LoadedFiles files;
  for (const std::string& name : names) {
    if (Records records = folder.Load(name)) files.emplace(name, std::move(records));
  }
  return files;
}

RunResult AnalyzeLoaded(const Expectation& expectation, const RunFolder& folder,
                        const LoadedFiles& files, const JudgeOptions& options) {
  const auto load = [&](const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? nullptr : found->second;
  };
  return Analyze(expectation, folder, {.judge = options, .load = load});
}

}  // namespace stackproof
