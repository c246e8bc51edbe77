#include "gtest_scenarios/cells/cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/support/append.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

constexpr uint64_t kDeepStack = 200;
// For the harness above the workload, and the clock below it.
constexpr uint64_t kSpareFrames = 16;

void AddRequirements(Requirements& to, const Requirements& more) {
  to.cpus = std::max(to.cpus, more.cpus);
  Append(to.programs, more.programs);
  Append(to.host_programs, more.host_programs);
  Append(to.files, more.files);
  Append(to.downloads, more.downloads);
  Append(to.system_calls, more.system_calls);
  Append(to.capabilities, more.capabilities);
  to.perf_events |= more.perf_events;
  to.privileged |= more.privileged;
  if (more.max_tick_hz && (!to.max_tick_hz || more.max_tick_hz < to.max_tick_hz))
    to.max_tick_hz = more.max_tick_hz;
}

std::vector<std::string> LabelsOf(const Cell& cell) {
  const Adapter& adapter = cell.adapter();
  const Behaviour& behaviour = *cell.behaviour;
  // A behaviour may have a mode's name, and an adapter a runtime's; the last two say which is
  // meant.
  std::vector<std::string> labels = {adapter.runtime,
                                     adapter.name,
                                     behaviour.name,
                                     std::string(cell.mode->name),
                                     std::string(cell.mode->label),
                                     "profiler:" + adapter.name,
                                     "behaviour:" + behaviour.name};
  Append(labels, adapter.config.labels);
  Append(labels, behaviour.config.labels);
  std::ranges::sort(labels);
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
  return labels;
}

}  // namespace

uint64_t Cell::StackDepth() const {
  const auto& most = adapter().max_depth;
  return most ? std::min(kDeepStack, *most - kSpareFrames) : kDeepStack;
}

CellStart StartOf(const Scenario& scenario,
                  const std::function<std::string(const fs::path&)>& place) {
  const Cell& cell = *scenario.cell;
  return {.argv = {place(cell.workloads / "cell"), place(cell.harness), place(cell.workload)},
          .env = {{"STACKPROOF_ADAPTER", place(scenario.folder)},
                  {"STACKPROOF_WORKLOADS", place(cell.workloads)}}};
}

ScenarioConfig ConfigOf(const Cell& cell) {
  const Adapter& adapter = cell.adapter();
  const Behaviour& behaviour = *cell.behaviour;
  const Mode& mode = *cell.mode;
  ScenarioConfig config = adapter.config;
  config.description = behaviour.config.description;
  config.labels = LabelsOf(cell);
  config.cores = behaviour.config.cores;
  config.expected_sec = behaviour.config.expected_sec;
  config.exclusive =
      behaviour.config.exclusive || FindForCell(adapter.exclusive, behaviour.name, mode) != nullptr;
  AddRequirements(config.requirements, behaviour.config.requirements);
  config.requirements.perf_events |= mode.name == "task";
  if (const KnownBug* bug = FindForCell(adapter.known_bugs, behaviour.name, mode))
    config.known_bug = *bug;

  for (const auto& [name, value] : behaviour.config.env) {
    config.env[name] = value;
    std::erase(config.pass_env, name);
  }
  config.env["STACKPROOF_MODE"] = mode.name;
  config.env["STACKPROOF_VERSION_COMMAND"] = adapter.version_command;
  config.env["STACKPROOF_BUILD_FLAGS"] = Join(adapter.build_flags, "\n");
  config.env["STACK_DEPTH"] = std::to_string(cell.StackDepth());
  config.env["STACKPROOF_SLOWDOWN"] = std::to_string(adapter.slowdown);
  // Or the host engine would hand on the caller's.
  for (const char* name : {"PROFILE_SECS", "IDLE_SEC", "STACKPROOF_STARTS"})
    config.env.try_emplace(name, "");
  config.env["EXECUTION_TIME_SEC"] = std::to_string(adapter.run_secs.value_or(kUsualRunSeconds));
  if (const auto rate = adapter.RateOf(mode))
    config.env["SAMPLING_PERIOD_NS"] = std::to_string(std::llround(kNanosPerSecond / *rate));
  return config;
}

Scenario WithoutAdapter(Scenario scenario) {
  const Cell& cell = *scenario.cell;
  scenario.folder = cell.workloads / "no_adapter";
  ScenarioConfig& config = scenario.config;
  for (const auto& [name, value] : cell.adapter().config.env) {
    if (!cell.behaviour->config.env.contains(name)) config.env.erase(name);
  }
  config.pass_env.clear();
  config.profiler_settings.clear();
  config.env["STACKPROOF_VERSION_COMMAND"] = config.env["STACKPROOF_BUILD_FLAGS"] = "";
  return scenario;
}

}  // namespace stackproof
