#include "analysis/run/kept_runs.h"

#include <algorithm>
#include <set>

#include "analysis/formats/foreign.h"
#include "analysis/profile/rewrite.h"
#include "analysis/profile/summary.h"
#include "analysis/run/analyze.h"
#include "analysis/run/count_once.h"
#include "analysis/run/run_file.h"
#include "analysis/support/error.h"

namespace stackproof {

namespace {

[[noreturn]] void FailForNoProfile(const RunFolder& folder, const std::string& regex) {
  Fail("{}: no file {}{}", folder.path().string(),
       regex.empty() ? "has a default profile name (--pprof-regex selects others)"
                     : fmt::format("matches /{}/", regex),
       AdviceOnForeignFiles(folder.Paths()));
}

}  // namespace

void RefuseRepeats(std::span<const std::string> folders) {
  std::set<fs::path> seen;
  std::map<std::pair<int64_t, Real>, std::string> by_time;
  for (const std::string& folder : folders) {
    std::error_code error;
    const fs::path path = fs::canonical(folder, error);
    if (!error && !seen.insert(path).second) {
      Fail("{}: is named twice, and would count as two runs", folder);
    }
    if (!fs::is_regular_file(path / kRunFileName, error)) continue;
    const RunFile run = LoadRunFile(RunFolder(folder), std::string(kRunFileName));
    // No two runs start in the same second and take the same time to the nanosecond.
    if (!run.time || !run.seconds || IsWhole(*run.seconds)) continue;
    const auto [first, is_new] = by_time.try_emplace({run.time->started_ns, *run.seconds}, folder);
    if (!is_new)
      Fail("{}: is a copy of {}, and would count as a second run", folder, first->second);
  }
}

Profile MergedProfile(const RunFolder& folder, const std::string& regex, const Adaptation& adapt,
                      const std::optional<std::string>& only_type) {
  const auto refuse = [&](const std::string& why) {
    Fail("{}: {}, so this run cannot be used in the comparison", folder.path().string(), why);
  };
  if (const std::string failure = WorkloadFailure(folder); !failure.empty()) refuse(failure);
  const LoadedFiles files = LoadFiles(folder, folder.Select(regex), adapt);
  for (const auto& [name, records] : files) {
    for (const Profile& record : *records) {
      for (const Loss& loss : record.losses) {
        if (loss.kind.grade != LossGrade::kNote && !loss.kind.is_declared())
          refuse(fmt::format("in {}, {}", name, loss.Describe()));
      }
    }
  }
  if (files.empty()) FailForNoProfile(folder, regex);
  Profile profile = MergeRecords(CountOnce(PiecesOf(files), only_type));
  for (const Loss& loss : profile.losses) {
    if (loss.kind.grade == LossGrade::kError) refuse(loss.Describe());
  }
  if (!HasAnyValue(profile)) refuse("it has no samples");
  return profile;
}

Profile EverythingIn(const RunFolder& folder, const Expectation& expectation) {
  LoadedFiles files = LoadFiles(folder, SelectedNames(expectation, folder), expectation.adapt);
  for (const std::string& name : folder.Select("")) {
    try {
      if (!files.contains(name)) files.merge(LoadFiles(folder, {name}));
    } catch (const InputError&) {
      continue;  // The run then lacks its types, which a comparison finds.
    }
  }
  return MergeRecords(CountOnce(PiecesOf(files)));
}

std::vector<std::string> RequireProfiles(const RunFolder& folder, const std::string& regex) {
  std::vector<std::string> names = folder.Select(regex);
  if (names.empty()) FailForNoProfile(folder, regex);
  return names;
}

}  // namespace stackproof
