#include "gtest_scenarios/engines/engine.h"

#include <csignal>
#include <cstring>

#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"

namespace stackproof {
namespace {

using Ending = ProcessResult::Ending;

std::string DescribeSignal(int signal) {
  return fmt::format("signal {} ({})", signal,
                     sigdescr_np(signal) != nullptr ? sigdescr_np(signal) : "real-time");
}

std::string FailureOf(const RunEnding& ending, const RunPlan& plan, const Engine& engine) {
  const ProcessResult& process = ending.process;
  if (!ending.engine_error.empty())
    return fmt::format("{} failed: {}", engine.name(), ending.engine_error);
  if (process.ending == Ending::kInterrupted) return "the run was interrupted";
  if (process.ending == Ending::kDeadline) {
    return fmt::format(
        "the run missed its deadline of {} s and was stopped (set timeout_sec to allow more time)",
        plan.deadline_seconds);
  }
  // Also with exit code 0: a launcher may outlive the worker that was killed.
  if (ending.out_of_memory) return "the run ran out of memory and was killed by the kernel (OOM)";
  if (process.ending == Ending::kSignaled)
    return "the workload was killed by " + DescribeSignal(process.code);
  if (process.code == 0) return "";
  std::string failure = fmt::format("the workload exited with code {}", process.code);
  if (const int signal = process.code - 128; signal > 0 && signal <= SIGRTMAX)
    failure += ", which usually means that it was killed by " + DescribeSignal(signal);
  return failure;
}

}  // namespace

std::string Engine::MarkOf(const fs::path& folder) {
  // Not the path, which could hold anything.
  return std::to_string(std::hash<std::string>()(folder));
}

std::string Engine::MachineLack(const RunPlan& plan, const Image* /*image*/) const {
  return UnmetByMachine(plan.requirements, FactsOfThisMachine());
}

RunRecord Engine::Run(RunPlan plan, const Image& image, const fs::path& folder) const {
  const std::string mark = MarkOf(folder);
  Observer observer(mark, folder);
  // `start` may set the mark, so that the harness's own build is left out.
  plan.env[kMeterVariable] = plan.is_metered_from_start ? "" : mark;
  plan.env["STACKPROOF_METER_FROM_START"] = plan.is_metered_from_start ? mark : "";
  ProcessSpec spec = {.secret_env = plan.secret_env,
                      .log = folder / kOutputFileName,
                      .deadline_seconds = plan.deadline_seconds,
                      .activity = "running " + plan.name,
                      .watch = {[&] { observer.Look(); }}};
  if (plan.is_metered_from_start) spec.watch.every = std::chrono::milliseconds(10);
  WriteFile(spec.log, [](std::ostream&) {});

  RunRecord record = {.folder = folder};
  std::optional<RunObservation> seen_elsewhere;
  try {
    record.ending = Start(plan, image, folder, spec, seen_elsewhere);
  } catch (const InputError& error) {
    record.ending.engine_error = error.what();
  }
  record.seen = seen_elsewhere ? *std::move(seen_elsewhere) : observer.Finish();
  // The host has no record of an OOM kill, and Podman may miss one. Shells pass SIGKILL on as 137.
  const ProcessResult& process = record.ending.process;
  const bool was_killed =
      process.code == (process.ending == Ending::kSignaled ? SIGKILL : 128 + SIGKILL);
  record.ending.out_of_memory |= was_killed && record.seen.saw_oom_kill;
  if (const std::string failure = FailureOf(record.ending, plan, *this); !failure.empty())
    record.failure = Printable(failure) + "\n" + DescribeLog(spec.log);
  return record;
}

fs::path ScratchFolderOf(const Settings& settings) {
  return MakeCacheFolder(settings) ? settings.builds_folder() : settings.data_folder();
}

void KeepToCoresOf(const Engine& engine) {
  if (engine.cpus() >= UsableCpus()) return;
  Cores cores = OwnCores();
  cores.resize(engine.cpus());
  MoveTo(cores);
}

std::unique_ptr<Engine> ChooseEngine(const RunPlan& plan, const Settings& settings) {
  if (plan.venue == Venue::kHost || settings.engine == "host") return MakeHostEngine(settings);
  if (!settings.engine.empty()) return MakeContainerEngine(settings.engine, settings);
  if (plan.dockerfile.empty()) return MakeHostEngine(settings);
  for (const std::string name : {"docker", "podman"}) {
    if (FindProgram(name)) return MakeContainerEngine(name, settings);
  }
  Say("neither docker nor podman is installed, so the host engine is used");
  return MakeHostEngine(settings);
}

}  // namespace stackproof
