#include "gtest_scenarios/cells/instantiate.h"

#include <algorithm>
#include <cmath>

#include "analysis/support/append.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

// Of a run. They are uneven, so that no timer keeps in step with them.
constexpr std::string_view kRoundsInThousandths = "73 113 89 131 97 127 83 109 101 77";

void AddRequirements(Requirements& to, const Requirements& more) {
  to.cpus = std::max(to.cpus, more.cpus);
  Append(to.programs, more.programs);
  Append(to.host_programs, more.host_programs);
  Append(to.files, more.files);
  Append(to.downloads, more.downloads);
  Append(to.architectures, more.architectures);
  Append(to.system_calls, more.system_calls);
  Append(to.capabilities, more.capabilities);
  to.perf_events |= more.perf_events;
  to.privileged |= more.privileged;
  if (more.max_tick_hz && (!to.max_tick_hz || more.max_tick_hz < to.max_tick_hz))
    to.max_tick_hz = more.max_tick_hz;
}

// The adapter's, with what `own` says laid over it.
RunPlan Joined(RunPlan plan, const RunPlan& own) {
  plan.name = own.name;
  if (!own.dockerfile.empty())
    std::tie(plan.root, plan.dockerfile, plan.context, plan.dockerfile_facts) =
        std::tie(own.root, own.dockerfile, own.context, own.dockerfile_facts);
  if (own.venue != Venue::kAny) plan.venue = own.venue;
  if (own.memory_mb) plan.memory_mb = own.memory_mb;
  plan.network |= own.network;
  for (const auto& [name, value] : own.build_args) plan.build_args[name] = value;
  for (const auto& [name, value] : own.env) {
    plan.env[name] = value;
    std::erase(plan.pass_env, name);
  }
  Append(plan.pass_env, own.pass_env);
  plan.path_env.insert(own.path_env.begin(), own.path_env.end());
  AddRequirements(plan.requirements, own.requirements);
  return plan;
}

// In the same image, with none of the adapter's files, variables or flags.
RunPlan WithoutAdapter(RunPlan plan, const Cell& cell) {
  for (const auto& [name, value] : cell.adapter->base.plan.env) {
    if (!cell.behaviour->base.plan.env.contains(name)) plan.env.erase(name);
  }
  plan.path_env["STACKPROOF_ADAPTER"] = plan.path_env.at("STACKPROOF_WORKLOADS") / "no_adapter";
  plan.pass_env = cell.behaviour->base.plan.pass_env;
  plan.build_env.clear();
  plan.env["STACKPROOF_VERSION_COMMAND"] = plan.env["STACKPROOF_BUILD_FLAGS"] = "";
  return plan;
}

}  // namespace

const ForCells* FindForCell(const std::vector<ForCells>& list, const std::string& behaviour,
                            const Mode& mode) {
  const auto fit = [&](const ForCells& item) { return FitOf(item.key, behaviour, mode); };
  const auto found = std::ranges::max_element(list, {}, fit);
  return found == list.end() || fit(*found) == Fit::kNone ? nullptr : &*found;
}

Case UnderAdapter(Case own, const Adapter& adapter, const Mode& mode, const fs::path& workload) {
  const Case& base = adapter.base;
  RunPlan& plan = own.plan = Joined(base.plan, own.plan);
  plan.command.push_back(workload);
  plan.is_confined = true;
  plan.requirements.perf_events |= mode.timer == Mode::Timer::kTask;
  plan.env["STACKPROOF_MODE"] = mode.name;
  plan.env["STACKPROOF_VERSION_COMMAND"] = adapter.version_command;
  plan.env["STACKPROOF_BUILD_FLAGS"] = Join(adapter.build_flags, "\n");
  plan.env["STACK_DEPTH"] = std::to_string(StackDepthFor(adapter, mode));
  plan.env["STACKPROOF_SLOWDOWN"] = std::to_string(adapter.slowdown);
  // Or the host engine would hand on the caller's.
  for (const char* name :
       {"PROFILE_SECS", "IDLE_SEC", "STACKPROOF_STARTS", "STACKPROOF_ROUNDS", "STACKPROOF_REPEAT",
        "STACKPROOF_LEARN", "STACKPROOF_DRIVER", "STACKPROOF_SESSIONS", "STACKPROOF_ATTACHES",
        "STACKPROOF_SPENDS", "STACKPROOF_GATE", "STACKPROOF_HELPER", "STACK_LIMIT"})
    plan.env.try_emplace(name, "");
  plan.env["STACKPROOF_FEATURES"] = Join(adapter.features, " ");
  plan.env.try_emplace("EXECUTION_TIME_SEC",
                       std::to_string(adapter.run_secs.value_or(kUsualRunSeconds)));
  if (const auto rate = adapter.RateOf(mode))
    plan.env["SAMPLING_PERIOD_NS"] = std::to_string(std::llround(kNanosPerSecond / *rate));

  own.profiler.name = base.profiler.name;
  own.profiler.settings.insert(own.profiler.settings.begin(), base.profiler.settings.begin(),
                               base.profiler.settings.end());
  if (!own.timeout_sec) own.timeout_sec = base.timeout_sec;
  own.least_run_secs = adapter.run_secs.value_or(0);
  Append(own.inputs, base.inputs);
  own.has_unknown_inputs = !adapter.build_flags.empty();
  own.adapter_folder = base.adapter_folder;
  return own;
}

Case Instantiate(const Cell& cell, const std::string& name) {
  const Adapter& adapter = *cell.adapter;
  const Behaviour& behaviour = *cell.behaviour;
  const Mode& mode = *cell.mode;
  Case test = UnderAdapter(behaviour.base, adapter, mode, cell.workload);
  CaseId& id = test.id = adapter.base.id;
  id.scenario = test.plan.name = name;
  id.description = behaviour.base.id.description;
  id.behaviour = behaviour.name;
  id.mode = mode.name;
  test.config_file = adapter.base.config_file;
  test.exclusive |= FindForCell(adapter.exclusive, behaviour.name, mode) != nullptr;
  test.expectation = [cell, name](const Occasion& occasion) {
    return ExpectationOf(cell, name, occasion);
  };
  // A behaviour may have a mode's name, and an adapter a runtime's; the last two say which is
  // meant.
  Append(test.labels, {id.runtime, id.profiler, id.behaviour, id.mode, std::string(mode.label),
                       "profiler:" + id.profiler, "behaviour:" + id.behaviour});
  Append(test.labels, adapter.base.labels);
  Append(test.labels, LabelsFor(KnownBugsOf(cell)));
  if (cell.rounds() == Rounds::kWorkload) test.plan.env["STACKPROOF_REPEAT"] = "1";
  if (cell.names_rounds()) test.plan.env["STACKPROOF_ROUNDS"] = kRoundsInThousandths;
  if (behaviour.is_spent_in(&mode)) test.plan.env["STACKPROOF_SPENDS"] = mode.name;
  if (behaviour.learns_calls) test.plan.env["STACKPROOF_LEARN"] = "1";
  test.plan.packages = cell.packages;
  if (behaviour.has_control) {
    test.plan.env["STACKPROOF_PASSED"] = Join(test.plan.pass_env, " ");
    test.control = WithoutAdapter(test.plan, cell);
  }
  if (AllowsWhatIsInherited(behaviour)) {
    for (const auto& [subjects, reason] : adapter.inherited)
      test.profiler.settings.emplace_back("children inherit " + subjects, reason);
  }
  if (cell.templates) {
    test.generator = {cell.templates,
                      {.work = mode.work, .shows_inlined_frames = adapter.Has("inlining", mode)},
                      behaviour.seeds,
                      WithoutAdapter(test.plan, cell),
                      adapter.command};
  }
  if (behaviour.is_paired) {
    // A cost is always that of the same work.
    test.plan.env["STACKPROOF_SLOWDOWN"] = "1";
    test.plan.is_metered_from_start = true;
    test.baseline = WithoutAdapter(test.plan, cell);
  }
  return test;
}

void ShareRuns(std::span<Case> cases, const Adapter& adapter, const Behaviour& behaviour) {
  if ((behaviour.rounds.empty() && !behaviour.has_control) || behaviour.goes_by_mode ||
      !behaviour.seeds.empty())
    return;
  std::vector<Case*> group;
  for (Case& test : cases) {
    const auto rounds = [](const Case& one) { return one.plan.env.at("STACKPROOF_ROUNDS"); };
    if (std::ranges::count(adapter.same_run, test.id.mode, &Mode::name) > 0 &&
        (group.empty() || rounds(test) == rounds(*group.front())))
      group.push_back(&test);
  }
  if (group.size() < 2) return;
  // With one plan their inputs are the same, which is what a run is found by.
  group.front()->plan.NameItsService();
  if (auto& control = group.front()->control) control->NameItsService();
  for (Case* test : group) {
    test->plan.env = group.front()->plan.env;
    test->control = group.front()->control;
    test->follows_same_run = test != group.front();
    for (const Case* other : group) {
      if (other != test) test->same_run.push_back(other->id.scenario);
    }
  }
}

}  // namespace stackproof
