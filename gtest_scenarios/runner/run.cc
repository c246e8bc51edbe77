#include "gtest_scenarios/runner/run.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

#include "analysis/report/profiler_json.h"
#include "analysis/run/run_folder.h"
#include "analysis/support/error.h"
#include "analysis/support/json_output.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/cells/cell.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"
#include "gtest_scenarios/process/interrupt.h"
#include "gtest_scenarios/runner/records.h"
#include "gtest_scenarios/runner/resume.h"
#include "gtest_scenarios/suite/machine.h"
#include "gtest_scenarios/suite/schedule.h"

namespace stackproof {
namespace {

using WallClock = std::chrono::system_clock;
using Ending = ProcessResult::Ending;

constexpr int kRunFileVersion = 1;

std::tm InUtc(WallClock::time_point time) { return fmt::gmtime(WallClock::to_time_t(time)); }

fs::path MakeRunFolder(const Scenario& scenario, const Settings& settings) {
  const fs::path stem = settings.data_folder() / scenario.name;
  std::string name =
      fmt::format("{}-{:%Y%m%d-%H%M%S}-XXXXXX", stem.string(), InUtc(WallClock::now()));
  if (mkdtemp(name.data()) == nullptr) {
    Fail("{}: cannot create: {}", name, std::generic_category().message(errno));
  }
  // Not mkdtemp's 0700: CI uploads these folders, sometimes as another user.
  fs::permissions(name, static_cast<fs::perms>(0755));
  return name;
}

// Generous, since it is there to end a hang. prof-correctness's scenarios run for up to minutes.
double DeadlineOf(const Scenario& scenario, const Settings& settings) {
  if (scenario.config.timeout_sec) return static_cast<double>(*scenario.config.timeout_sec);
  return scenario.cell ? 120 + 5 * SecondsOf(scenario, settings)
                       : 300 + 3 * settings.run_seconds.value_or(100);
}

std::map<std::string, std::string> EnvironmentOf(const Scenario& scenario,
                                                 const Settings& settings) {
  std::map<std::string, std::string> env = scenario.config.env;
  for (const std::string& name : scenario.config.pass_env) {
    if (!GetEnv(name).empty() && name != "DATA_DIR") env[name] = GetEnv(name);
  }
  // A host-wide profiler would give this name to every process that it sees.
  if (!scenario.config.requirements.privileged) {
    env.try_emplace("DD_SERVICE", "prof-correctness-" + scenario.name);
  }
  if (const auto seconds = RunSecondsOf(scenario, settings))
    env["EXECUTION_TIME_SEC"] = std::to_string(*seconds);
  return env;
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
    return {"signaled", fmt::format("the workload was killed by signal {} ({})", process.code,
                                    sigdescr_np(process.code) != nullptr ? sigdescr_np(process.code)
                                                                         : "real-time")};
  }
  return {"exited",
          process.code == 0 ? "" : fmt::format("the workload exited with code {}", process.code)};
}

ProfilerFacts TakeProfilerFacts(const Scenario& scenario, const fs::path& folder) {
  ProfilerFacts profiler = {.settings = scenario.config.profiler_settings};
  if (!scenario.cell) return profiler;
  profiler.name = scenario.cell->adapter().name;
  const fs::path file = folder / kVersionFileName;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return profiler;
  const std::string printed = ReadFile(file);
  const std::string_view text = Trim(printed);
  profiler.version = Trim(text.substr(0, std::min<size_t>(text.find('\n'), 200)));
  fs::remove(file);
  return profiler;
}

void WriteRunFile(const RunRequest& request, const Engine& engine, const RunEnding& ending,
                  std::string_view word, WallClock::time_point start, const std::string& batch) {
  const WallClock::time_point end = WallClock::now();
  const bool has_code = ending.engine_error.empty() && ending.process.ending == Ending::kExited;
  const auto seconds = request.env.find("EXECUTION_TIME_SEC");
  const Json facts = {
      {"version", kRunFileVersion},
      {"scenario", request.scenario.name},
      {"description", request.scenario.config.description},
      {"cell", CellJson(request.scenario)},
      {"profiler", ProfilerJson(TakeProfilerFacts(request.scenario, request.folder))},
      {"batch", batch},
      {"started", fmt::format("{:%FT%TZ}", InUtc(start))},
      {"ended", fmt::format("{:%FT%TZ}", InUtc(end))},
      {"seconds", std::chrono::duration<double>(end - start).count()},
      {"ending", word},
      {"exit_code", has_code ? Json(ending.process.code) : Json()},
      {"execution_time_sec", seconds == request.env.end() ? Json() : Json(seconds->second)},
      {"engine", engine.name()},
      {"image", request.image.tag},
      {"image_id", request.image.id},
      {"kernel", KernelRelease()},
      {"tick_hz", KernelTickHz()},
      {"cpus", UsableCpus()},
      {"inputs", request.inputs},
  };
  const fs::path path = request.folder / kRunFileName;
  fs::remove(path);  // The workload may have left a link of this name.
  WriteFile(path, [&](std::ostream& out) { out << Serialize(facts) << '\n'; });
}

RunRecord RunAnew(const Scenario& scenario, const Settings& settings, const Engine& engine,
                  const Image& image, const std::string& inputs, const std::string& batch) {
  RunRecord record;
  try {
    record.folder = MakeRunFolder(scenario, settings);
    NoteOwnRun(record.folder);
    const RunRequest request = {.scenario = scenario,
                                .image = image,
                                .folder = record.folder,
                                .log = record.folder / kOutputFileName,
                                .env = EnvironmentOf(scenario, settings),
                                .deadline_seconds = DeadlineOf(scenario, settings),
                                .inputs = inputs};
    WriteFile(request.log, [](std::ostream&) {});
    Say(fmt::format("running {} on {}, into {}", scenario.name, engine.name(),
                    record.folder.string()));
    const WallClock::time_point start = WallClock::now();
    const RunEnding ending = RunOn(engine, request);
    const Conclusion conclusion = Conclude(ending, request, engine);
    if (!conclusion.failure.empty()) {
      record.failure = Printable(conclusion.failure) + "\n" + DescribeLog(request.log);
    }
    WriteRunFile(request, engine, ending, conclusion.word, start, batch);
  } catch (const std::exception& error) {
    record.failure += (record.failure.empty() ? "" : "\n") + Printable(error.what());
  }
  return record;
}

// The cores of each run that goes on at one time.
std::vector<Cores> Lanes(const Scenario& scenario, const Settings& settings, size_t runs) {
  const ScenarioConfig& config = scenario.config;
  const Cores all = OwnCores();
  const std::optional<uint64_t> declared = CoresOf(scenario, settings);
  const bool is_alone = config.exclusive || config.requirements.privileged || settings.network_host;
  const uint64_t each = std::max<uint64_t>(declared.value_or(config.requirements.cpus), 1);
  const uint64_t fitting = is_alone ? 1 : UsableCpus() / each;
  std::vector<Cores> lanes(std::clamp<uint64_t>(fitting, 1, runs), all);
  for (size_t i = 0; lanes.size() > 1 && declared.value_or(0) > 0 && i < lanes.size(); ++i) {
    const auto own = std::span(all).subspan(i * each, each);
    lanes[i].assign(own.begin(), own.end());
  }
  return lanes;
}

}  // namespace

std::vector<RunRecord> RunScenario(const Scenario& scenario, const Settings& settings,
                                   const Engine& engine, const Image& image, std::string_view test,
                                   size_t count) {
  const std::string inputs =
      InputsOfRun(scenario, settings, image, EnvironmentOf(scenario, settings), test);
  std::vector<RunRecord> records;
  for (const fs::path& kept :
       TakeKeptRuns(scenario, settings, inputs, settings.resume ? count : 0)) {
    Say("not run again, since it has a result for its present inputs: " + kept.string());
    records.push_back({.folder = kept});
  }
  if (records.size() == count) return records;
  const std::vector<Cores> lanes = Lanes(scenario, settings, count - records.size());
  if (count > 1)
    Say(fmt::format("{}, {} at a time", Plural(count - records.size(), "run"), lanes.size()));

  // The runs of one test stand or fall together on the scoreboard.
  const std::string batch =
      std::to_string(std::chrono::nanoseconds(WallClock::now().time_since_epoch()).count());
  std::atomic<size_t> next = records.size();
  records.resize(count, {.failure = "not run, because of an interrupt"});
  {
    std::vector<std::jthread> workers;
    workers.reserve(lanes.size());
    for (const Cores& lane : lanes) {
      workers.emplace_back([&] {
        MoveTo(lane);
        for (size_t run = next++; run < count && !IsInterrupted(); run = next++) {
          records[run] = RunAnew(scenario, settings, engine, image, inputs, batch);
        }
      });
    }
  }
  return records;
}

}  // namespace stackproof
