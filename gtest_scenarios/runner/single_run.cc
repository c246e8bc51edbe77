#include "gtest_scenarios/runner/single_run.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "analysis/report/profiler_json.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/secrets.h"
#include "gtest_scenarios/runner/records.h"
#include "gtest_scenarios/suite/machine.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

using WallClock = std::chrono::system_clock;
using Ending = ProcessResult::Ending;

constexpr int kRunFileVersion = 1;

std::tm InUtc(WallClock::time_point time) { return fmt::gmtime(WallClock::to_time_t(time)); }

struct Start {
  WallClock::time_point time = WallClock::now();
  double stolen_seconds = StolenSecondsSoFar();
};

// Generous, since it is there to end a hang. prof-correctness's scenarios run for up to minutes.
double DeadlineOf(const Scenario& scenario, const Settings& settings) {
  if (scenario.config.timeout_sec) return static_cast<double>(*scenario.config.timeout_sec);
  return scenario.cell ? 120 + 5 * SecondsOf(scenario, settings)
                       : 300 + 3 * settings.run_seconds.value_or(100);
}

RunEnding RunOn(const Engine& engine, const RunRequest& request) {
  const uint64_t oom_kills = OomKillsSoFar();
  try {
    RunEnding ending = engine.Run(request);
    // The host has no record of an OOM kill, and Podman may miss one. Shells pass SIGKILL on as
    // 137.
    const bool is_signal = ending.process.ending == Ending::kSignaled;
    const bool was_killed = ending.process.code == (is_signal ? SIGKILL : 128 + SIGKILL);
    ending.out_of_memory |= was_killed && OomKillsSoFar() > oom_kills;
    return ending;
  } catch (const InputError& error) {
    return {.engine_error = error.what()};
  }
}

struct Conclusion {
  std::string_view word;  // For run.json.
  std::string failure;
};

std::string DescribeSignal(int signal) {
  return fmt::format("signal {} ({})", signal,
                     sigdescr_np(signal) != nullptr ? sigdescr_np(signal) : "real-time");
}

Conclusion Conclude(const RunEnding& ending, const RunRequest& request, const Engine& engine) {
  const ProcessResult& process = ending.process;
  if (!ending.engine_error.empty()) {
    return {"engine_error", fmt::format("{} failed: {}", engine.name(), ending.engine_error)};
  }
  if (process.ending == Ending::kInterrupted) return {"interrupted", "the run was interrupted"};
  if (process.ending == Ending::kDeadline) {
    return {"deadline", fmt::format("the run missed its deadline of {} s and was stopped "
                                    "(timeout_sec in {} sets it)",
                                    request.deadline_seconds,
                                    request.scenario.config_file.filename().string())};
  }
  // Also with exit code 0: a launcher may outlive the worker that was killed.
  if (ending.out_of_memory) {
    return {"out_of_memory", "the run ran out of memory and was killed by the kernel (OOM)"};
  }
  if (process.ending == Ending::kSignaled) {
    return {"signaled", "the workload was killed by " + DescribeSignal(process.code)};
  }
  if (process.code == 0) return {"exited", ""};
  std::string failure = fmt::format("the workload exited with code {}", process.code);
  if (const int signal = process.code - 128; signal > 0 && signal <= SIGRTMAX)
    failure += ", which a shell or a container gives for a death by " + DescribeSignal(signal);
  return {"exited", failure};
}

ProfilerFacts TakeProfilerFacts(const Scenario& scenario, const fs::path& folder) {
  ProfilerFacts profiler = {.settings = scenario.config.profiler_settings};
  if (scenario.cell) profiler.name = scenario.cell->adapter().name;
  const fs::path file = folder / kVersionFileName;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return profiler;
  const std::string printed = Secrets(PassedVariablesOf(scenario)).Hide(ReadFile(file));
  const std::string_view text = Trim(printed);
  profiler.version = Trim(text.substr(0, std::min<size_t>(text.find('\n'), 200)));
  fs::remove(file);
  return profiler;
}

// Takes out of `env` the variables that pass_env names, and any address with a password.
std::map<std::string, std::string> TakeSecrets(std::map<std::string, std::string>& env,
                                               const Scenario& scenario) {
  std::map<std::string, std::string> secrets = PassedVariablesOf(scenario);
  secrets.erase("EXECUTION_TIME_SEC");  // run.json records it, wherever it came from.
  for (const auto& [name, value] : env) {
    if (HasPassword(value)) secrets[name] = value;
  }
  for (const auto& [name, value] : secrets) env.erase(name);
  return secrets;
}

// What is known of a run before it starts.
Json FactsAtStart(const Scenario& scenario, const Batch& batch, WallClock::time_point start) {
  return {{"version", kRunFileVersion},
          {"scenario", scenario.name},
          {"test", scenario.test_name},
          {"description", scenario.config.description},
          {"cell", CellJson(scenario)},
          {"batch", batch.id},
          {"inputs", batch.inputs},
          {"engine", batch.engine.name()},
          {"image", batch.image.tag},
          {"image_id", batch.image.id},
          {"started", fmt::format("{:%FT%TZ}", InUtc(start))}};
}

void WriteRunFile(const RunRequest& request, const Batch& batch, const RunEnding& ending,
                  std::string_view word, const Start& start, const std::optional<Usage>& usage) {
  const WallClock::time_point end = WallClock::now();
  const bool has_code = ending.engine_error.empty() && ending.process.ending == Ending::kExited;
  const auto seconds = request.env.find("EXECUTION_TIME_SEC");
  Json facts = FactsAtStart(request.scenario, batch, start.time);
  facts.update(Json{
      {"profiler", ProfilerJson(TakeProfilerFacts(request.scenario, request.folder))},
      {"ended", fmt::format("{:%FT%TZ}", InUtc(end))},
      {"seconds", std::chrono::duration<double>(end - start.time).count()},
      {"process_sec", usage ? Json(usage->wall_seconds()) : Json()},
      {"cpu_sec", usage ? Json(usage->cpu_seconds()) : Json()},
      {"peak_rss_mb", usage ? Json(usage->peak_rss_mb) : Json()},
      {"stolen_sec", StolenSecondsSoFar() - start.stolen_seconds},
      {"ending", word},
      {"exit_code", has_code ? Json(ending.process.code) : Json()},
      {"execution_time_sec", seconds == request.env.end() ? Json() : Json(seconds->second)},
      {"kernel", KernelRelease()},
      {"tick_hz", KernelTickHz()},
      {"cpus", UsableCpus()},
  });
  ReplaceWithJson(request.folder / kRunFileName, facts);
}

}  // namespace

std::map<std::string, std::string> PassedVariablesOf(const Scenario& scenario) {
  const ScenarioConfig& config = scenario.config;
  std::map<std::string, std::string> passed;
  for (const std::string& name : config.pass_env) {
    if (name == "DATA_DIR") continue;
    if (config.passed_instead.contains(name)) {
      passed[name] = config.passed_instead.at(name);
    } else if (!GetEnv(name).empty()) {
      passed[name] = GetEnv(name);
    }
  }
  return passed;
}

std::map<std::string, std::string> EnvironmentOf(const Scenario& scenario,
                                                 const Settings& settings) {
  std::map<std::string, std::string> env = PassedVariablesOf(scenario);
  env.insert(scenario.config.env.begin(), scenario.config.env.end());
  // A host-wide profiler would give this name to every process that it sees.
  if (!scenario.config.requirements.privileged) {
    env.try_emplace("DD_SERVICE", "prof-correctness-" + scenario.name);
  }
  if (const auto seconds = RunSecondsOf(scenario, settings))
    env["EXECUTION_TIME_SEC"] = std::to_string(*seconds);
  return env;
}

fs::path MakeRunFolder(const std::string& name, const Settings& settings) {
  const fs::path stem = settings.data_folder() / name;
  std::string path =
      fmt::format("{}-{:%Y%m%d-%H%M%S}-XXXXXX", stem.string(), InUtc(WallClock::now()));
  if (mkdtemp(path.data()) == nullptr) {
    Fail("{}: cannot create: {}", path, std::generic_category().message(errno));
  }
  // Not mkdtemp's 0700: CI uploads these folders, sometimes as another user.
  fs::permissions(path, static_cast<fs::perms>(0755));
  return path;
}

void MarkUnfinished(const fs::path& folder, const Scenario& scenario, const Batch& batch) {
  Json facts = FactsAtStart(scenario, batch, WallClock::now());
  facts["ending"] = "unfinished";
  ReplaceWithJson(folder / kRunFileName, facts);
}

RunRecord RunInto(const fs::path& folder, const Scenario& scenario, const Batch& batch) {
  RunRecord record = {.folder = folder};
  try {
    fs::create_directories(folder);
    MarkUnfinished(folder, scenario, batch);
    // Not the path, which could hold anything.
    const std::string mark = std::to_string(std::hash<std::string>()(folder));
    UsageMeter meter(mark);
    RunRequest request = {.scenario = scenario,
                          .image = batch.image,
                          .folder = folder,
                          .log = folder / kOutputFileName,
                          .env = EnvironmentOf(scenario, batch.settings),
                          .deadline_seconds = DeadlineOf(scenario, batch.settings),
                          .watch = {[&] { meter.Read(); }}};
    request.secret_env = TakeSecrets(request.env, scenario);
    // `start` sets the mark for a paired run, so that the harness's own build is on neither side.
    request.env[kMeterVariable] = IsPaired(scenario) ? "" : mark;
    request.env["STACKPROOF_METER_FROM_START"] = IsPaired(scenario) ? mark : "";
    if (IsPaired(scenario)) request.watch.every = std::chrono::milliseconds(10);
    WriteFile(request.log, [](std::ostream&) {});
    const Start start;
    const RunEnding ending = RunOn(batch.engine, request);
    record.usage = meter.usage();
    const Conclusion conclusion = Conclude(ending, request, batch.engine);
    if (!conclusion.failure.empty()) {
      record.failure = Printable(conclusion.failure) + "\n" + DescribeLog(request.log);
    }
    WriteRunFile(request, batch, ending, conclusion.word, start, record.usage);
  } catch (const std::exception& error) {
    record.failure += (record.failure.empty() ? "" : "\n") + Printable(error.what());
  }
  return record;
}

void WriteRunFileOfAll(const fs::path& folder, const fs::path& like,
                       const std::vector<RunRecord>& all) {
  const auto facts_of = [](const fs::path& run) {
    return ParseStoredJson(ReadFile(run / kRunFileName));
  };
  Json facts = facts_of(like);
  facts["started"] = facts_of(all.front().folder).at("started");
  facts["ended"] = facts_of(all.back().folder).at("ended");
  std::map<std::string, double> sums;
  double peak = 0;
  for (const RunRecord& run : all) {
    const Json own = facts_of(run.folder);
    for (const char* key : {"seconds", "stolen_sec"}) sums[key] += own.at(key).get<double>();
    const auto& usage = run.usage;
    sums["process_sec"] += usage ? usage->wall_seconds() : 0;
    sums["cpu_sec"] += usage ? usage->cpu_seconds() : 0;
    peak = std::max(peak, usage ? usage->peak_rss_mb : 0);
  }
  facts.update(Json(sums));
  facts["peak_rss_mb"] = peak;
  ReplaceWithJson(folder / kRunFileName, facts);
}

}  // namespace stackproof
