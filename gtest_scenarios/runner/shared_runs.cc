#include "gtest_scenarios/runner/shared_runs.h"

#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/records.h"
#include "analysis/support/stored_json.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/file_lock.h"
#include "gtest_scenarios/runner/resume.h"

namespace stackproof {
namespace {

// An older run was not made by the same pass, and says nothing of the machine as it is now.
constexpr std::chrono::hours kOldestToShare(1);

std::vector<fs::path> RunsOf(const std::string& scenario, const Settings& settings) {
  std::vector<fs::path> runs = Glob(settings.data_folder(), scenario + "-*");
  std::erase_if(runs, [&](const fs::path& run) { return FactsOfRun(run)["scenario"] != scenario; });
  return runs;
}

bool CanServe(const fs::path& run, const Batch& batch) {
  Json facts = FactsOfRun(run);
  // It has its report once nothing more is written there.
  return WasMadeFor(facts, batch) && facts["ending"] == "exited" && facts["exit_code"] == 0 &&
         !facts.contains("copy_of") && fs::exists(run / kPageFileName) &&
         fs::file_time_type::clock::now() - fs::last_write_time(run / kRunFileName) <
             kOldestToShare;
}

RunRecord Copy(const fs::path& run, const Batch& batch) {
  const fs::path folder = MakeRunFolder(batch.test.id.scenario, batch.settings);
  Say(fmt::format("{} shares the run {}, which is copied into {}", batch.test.id.scenario,
                  run.filename().string(), folder.string()));
  MarkUnfinished(folder, batch);
  fs::copy(run, folder,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks |
               fs::copy_options::skip_existing);
  Json facts = FactsOfRun(run);
  facts.update(CaseIdJson(batch.test.id));
  facts.update({{"batch", std::to_string(batch.began_ns)},
                {"inputs", batch.inputs.of_verdict},
                {"copy_of", run.filename().string()}});
  ReplaceWithJson(folder / kRunFileName, facts);
  return {.folder = folder};
}

}  // namespace

std::optional<RunRecord> TakeSharedRun(const Batch& batch) {
  if (batch.test.same_run.empty() || !KnowsInputs(batch)) return std::nullopt;
  MakeCacheFolder(batch.settings);
  const FileLock lock = Lock(batch.settings.cache_folder() / "shared-runs.lock");
  std::set<std::string> taken;
  for (const fs::path& own : RunsOf(batch.test.id.scenario, batch.settings))
    taken.insert(FactsOfRun(own).value("copy_of", ""));
  for (const std::string& scenario : batch.test.same_run) {
    for (const fs::path& run : RunsOf(scenario, batch.settings)) {
      if (!taken.contains(run.filename()) && CanServe(run, batch)) return Copy(run, batch);
    }
  }
  return std::nullopt;
}

}  // namespace stackproof
