#include "gtest_scenarios/runner/single_run.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "analysis/report/profiler_json.h"
#include "analysis/results/stored_files.h"
#include "analysis/scoreboard/records.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/process/secrets.h"
#include "gtest_scenarios/runner/commit.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

constexpr int kRunFileVersion = 1;
// Where a run may leave its profiler's version, and its runtime's.
constexpr std::string_view kVersionFileName = "stackproof-version.txt";
constexpr std::string_view kRuntimeVersionFileName = "stackproof-runtime-version.txt";

std::tm InUtc(double unix_seconds) { return fmt::gmtime(static_cast<std::time_t>(unix_seconds)); }

std::string_view WordFor(const RunEnding& ending) {
  using Ending = ProcessResult::Ending;
  if (!ending.engine_error.empty()) return "engine_error";
  if (ending.process.ending == Ending::kInterrupted) return "interrupted";
  if (ending.process.ending == Ending::kDeadline) return "deadline";
  if (ending.out_of_memory) return "out_of_memory";
  return ending.process.ending == Ending::kSignaled ? "signaled" : "exited";
}

std::optional<std::string> TakeVersion(const fs::path& file, const RunPlan& plan) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return std::nullopt;
  const std::string printed = Secrets(plan.secret_env).Hide(ReadFile(file));
  const std::string_view text = Trim(printed);
  fs::remove(file);
  return std::string(Trim(text.substr(0, std::min<size_t>(text.find('\n'), 200))));
}

// What is known of a run before it starts.
Json FactsAtStart(const Batch& batch, double start) {
  Json facts = {{"version", kRunFileVersion}};
  facts.update(CaseIdJson(batch.test.id));
  facts.update({{"kind", batch.kind},
                {"batch", std::to_string(batch.began_ns)},
                {"inputs", batch.inputs.of_verdict},
                {"run_inputs", batch.inputs.of_run},
                {"commit", CommitJson(CommitOf(batch.settings))},
                {"engine", batch.engine.name()},
                {"image", batch.image.tag},
                {"image_id", batch.image.id},
                {"started", fmt::format("{:%FT%TZ}", InUtc(start))}});
  return facts;
}

}  // namespace

RunPlan Completed(RunPlan plan, const Case& test, const Settings& settings) {
  for (const std::string& name : plan.pass_env) {
    if (name != "DATA_DIR" && !GetEnv(name).empty())
      plan.secret_env.try_emplace(name, GetEnv(name));
  }
  // run.json records it, wherever it came from.
  if (auto seconds = plan.secret_env.extract("EXECUTION_TIME_SEC"))
    plan.env[seconds.key()] = seconds.mapped();
  if (const auto seconds = RunSecondsOf(test, settings))
    plan.env["EXECUTION_TIME_SEC"] = std::to_string(*seconds);
  // A host-wide profiler would give this name to every process that it sees.
  if (!plan.requirements.privileged) plan.NameItsService();
  for (const auto& [name, value] : plan.env) {
    if (HasPassword(value)) plan.secret_env.try_emplace(name, value);
  }
  for (const auto& [name, value] : plan.secret_env) plan.env.erase(name);
  plan.deadline_seconds = DeadlineOf(test, settings);
  return plan;
}

std::vector<uint64_t> SeedsOf(const Case& test, const Settings& settings) {
  if (!test.generator) return {};
  return settings.seed ? std::vector{static_cast<uint64_t>(*settings.seed)} : test.generator->seeds;
}

RunPlan PlanOfRun(const Batch& batch, size_t number, const fs::path& folder) {
  const Case& test = batch.test;
  if (!test.generator) return test.plan;
  const std::vector<uint64_t> seeds = SeedsOf(test, batch.settings);
  return test.generator->Place(seeds[number % seeds.size()], test.plan, folder);
}

FileLock TakeMachine(const Settings& settings, bool is_alone) {
  MakeCacheFolder(settings);
  // Whoever waits to be alone holds the gate, so that no further run starts meanwhile.
  const FileLock gate = Lock(settings.cache_folder() / "gate.lock");
  return Lock(settings.cache_folder() / "machine.lock", !is_alone);
}

fs::path MakeRunFolder(const std::string& name, const Settings& settings) {
  const fs::path stem = settings.data_folder() / name;
  std::string path =
      fmt::format("{}-{:%Y%m%d-%H%M%S}-XXXXXX", stem.string(), InUtc(UnixSecondsNow()));
  if (mkdtemp(path.data()) == nullptr) {
    Fail("{}: cannot create: {}", path, std::generic_category().message(errno));
  }
  // Not mkdtemp's 0700: CI uploads these folders, sometimes as another user.
  fs::permissions(path, static_cast<fs::perms>(0755));
  return path;
}

void MarkUnfinished(const fs::path& folder, const Batch& batch) {
  Json facts = FactsAtStart(batch, UnixSecondsNow());
  facts["ending"] = "unfinished";
  ReplaceWithJson(folder / kRunFileName, facts);
}

void WriteRunFile(const RunRecord& run, const RunPlan& plan, const Batch& batch,
                  const ProfilerFacts& profiler) {
  const auto& usage = run.seen.usage;
  const ProcessResult& process = run.ending.process;
  const bool has_code =
      run.ending.engine_error.empty() && process.ending == ProcessResult::Ending::kExited;
  const auto seconds = plan.env.find("EXECUTION_TIME_SEC");
  Json facts = FactsAtStart(batch, run.seen.started);
  facts.update(Json{
      {"profiler", ProfilerJson(profiler)},
      {"runtime_version", run.runtime_version},
      {"ended", fmt::format("{:%FT%TZ}", InUtc(run.seen.ended))},
      {"seconds", run.seen.ended - run.seen.started},
      {"process_sec", usage ? Json(usage->wall_seconds()) : Json()},
      {"cpu_sec", usage ? Json(usage->cpu_seconds()) : Json()},
      {"peak_rss_mb", usage ? Json(usage->peak_rss_mb) : Json()},
      {"waited_sec", usage ? Json(usage->waited_seconds) : Json()},
      {"others_cpu_sec",
       usage ? Json(std::max(run.seen.machine.busy_seconds - usage->cpu_seconds(), 0.0)) : Json()},
      {"stolen_sec", run.seen.machine.stolen_seconds},
      {"ending", WordFor(run.ending)},
      {"exit_code", has_code ? Json(process.code) : Json()},
      {"execution_time_sec", seconds == plan.env.end() ? Json() : Json(seconds->second)},
      {"kernel", run.seen.machine.kernel},
      {"tick_hz", run.seen.machine.tick_hz},
      {"cpus", run.seen.machine.cpus},
  });
  ReplaceWithJson(run.folder / kRunFileName, facts);
}

RunRecord RunInto(const fs::path& folder, const RunPlan& plan, const Batch& batch) {
  RunRecord record = {.folder = folder};
  try {
    fs::create_directories(folder);
    MarkUnfinished(folder, batch);
    const RunPlan completed = Completed(plan, batch.test, batch.settings);
    record = batch.engine.Run(completed, batch.image, folder);
    ProfilerFacts profiler = batch.test.profiler;
    profiler.version = TakeVersion(folder / kVersionFileName, completed).value_or(profiler.version);
    record.runtime_version = TakeVersion(folder / kRuntimeVersionFileName, completed).value_or("");
    WriteRunFile(record, completed, batch, profiler);
  } catch (const std::exception& error) {
    record.failure += (record.failure.empty() ? "" : "\n") + Printable(error.what());
  }
  return record;
}

}  // namespace stackproof
