// Docker and Podman, through their command lines.

#include <algorithm>
#include <atomic>
#include <random>
#include <sstream>
#include <utility>

#include "analysis/results/stored_files.h"
#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/engines/confinement.h"
#include "gtest_scenarios/engines/container_cache.h"
#include "gtest_scenarios/engines/container_command.h"
#include "gtest_scenarios/engines/image_builder.h"
#include "gtest_scenarios/engines/probing.h"
#include "gtest_scenarios/plan/machine.h"
#include "gtest_scenarios/process/console.h"

namespace stackproof {
namespace {

using Arguments = std::vector<std::string>;

// One run, before it has a container.
struct Order {
  const RunPlan& plan;
  const Image& image;
  fs::path folder;
  ProcessSpec spec;
  bool only_probes = false;  // It starts no command, and asks for the machine's facts.
};

struct Container {
  std::string name;
  bool is_copied = false;  // It has copies of our folders, and not mounts.
  std::vector<SharedFolder> folders;
  std::optional<Probing> probing;
};

class ContainerEngine final : public Engine {
 public:
  ContainerEngine(std::string name, fs::path program, const Settings& settings)
      : name_(std::move(name)),
        program_(std::move(program)),
        settings_(settings),
        builder_(program_, settings),
        facts_(AskEngine(program_)),
        cache_(settings) {}

  std::string name() const override { return name_; }
  bool uses_images() const override { return true; }
  uint64_t cpus() const override {
    return facts_.cpus > 0 ? static_cast<uint64_t>(facts_.cpus) : UsableCpus();
  }
  std::string kernel() const override { return facts_.kernel; }

  std::string Refusal(const RunPlan& plan) const override {
    if (!plan.dockerfile.empty()) return "";
    return name_ +
           " needs a Dockerfile, and this scenario has only `run`; add a Dockerfile, or use the "
           "host engine";
  }

  Image Build(const RunPlan& plan) override { return builder_.Build(plan); }

  std::string MachineLack(const RunPlan& plan, const Image* image) const override {
    const Requirements& needs = plan.requirements;
    if (facts_.is_near)
      return UnmetByMachine(needs, needs.privileged ? FactsOfThisMachine() : FactsForContainers());
    // The probe runs only on a machine of our architecture, so that needs no question.
    if (image == nullptr)
      return UnmetByMachine({.architectures = needs.architectures}, FactsOfThisMachine());
    if (needs.cpus <= 1 && !needs.max_tick_hz && !needs.perf_events) return "";
    const TempFolder folder;
    const ProcessSpec spec = {.log = folder.path() / kOutputFileName, .deadline_seconds = 300};
    std::optional<RunObservation> seen;
    const RunEnding ending = Fulfil({plan, *image, folder.path(), spec, true}, seen);
    if (!seen)
      Fail("cannot check the requirements on the machine that {} runs on: {}", name_,
           ending.engine_error);
    return UnmetByMachine(needs, seen->machine);
  }

 private:
  RunEnding Start(const RunPlan& plan, const Image& image, const fs::path& folder, ProcessSpec spec,
                  std::optional<RunObservation>& seen) const override {
    return Fulfil({plan, image, folder, std::move(spec)}, seen);
  }

  RunEnding Fulfil(Order order, std::optional<RunObservation>& seen) const {
    std::random_device random;
    Container container = {fmt::format("stackproof-{:08x}{:08x}", random(), random())};
    // Not --rm, which would discard the record of an OOM kill.
    const Arguments remove = {program_, "rm", "--force", "--volumes", container.name};
    order.spec.cleanup_if_killed = remove;
    const Confinement confinement(order.plan, settings_);
    bool exists = false;
    RunEnding ending;
    try {
      Create(order, confinement, container);
      exists = true;
      ending = RunIn(container, order, seen);
    } catch (const std::runtime_error& error) {
      ending.engine_error = error.what();
    }
    const CommandOutput removed = RunCommand(remove);
    if (exists && !removed.succeeded)
      Say(fmt::format("container {} could not be removed: {}", container.name, removed.text));
    return ending;
  }

  // The run's folder is new, so a daemon that can mount it shares our paths.
  void Create(const Order& order, const Confinement& confinement, Container& container) const {
    const auto attempt = [&](bool is_copied) {
      container.is_copied = is_copied;
      return RunCommand(CreateCommand(order, confinement, container), 300, order.plan.secret_env);
    };
    const bool was_known = must_copy_ || !facts_.is_near;
    const CommandOutput created = attempt(was_known);
    if (!created.succeeded && (was_known || !attempt(true).succeeded))
      Fail("cannot create the container: {}", created.text);
    if (container.is_copied && !must_copy_.exchange(true))
      Say(name_ + " does not share our files or processes, so files are copied in and out");
  }

  Arguments CreateCommand(const Order& order, const Confinement& confinement,
                          Container& container) const {
    ContainerLayout layout = LayOut(order.plan, settings_, order.folder);
    if (order.only_probes) layout = {.folders = {layout.folders.front()}};
    // Without a cpuset only the probe can set the cores, since runc and crun reset ours.
    if (container.is_copied || (!facts_.can_pin && !PinnedCores().empty())) {
      if (layout.command.empty() && !order.only_probes)
        layout.command = AskCommandOf(program_, order.image.id);
      const Arguments probe =
          Probing::Prefix(MarkOf(order.folder), order.spec.watch, PinnedCores());
      layout.command.insert(layout.command.begin(), probe.begin(), probe.end());
      layout.folders.push_back(
          container.probing.emplace(ScratchFolderOf(settings_), order.folder).folder());
    }
    container.folders = layout.folders;
    Arguments argv = {program_,  "create",
                      "--name",  container.name,
                      "--label", "stackproof.run=" + order.folder.filename().string()};
    Append(argv, confinement.arguments());
    Append(argv, OptionsFor(order.plan, settings_, facts_));
    Append(argv, cache_.Arguments(order.plan, order.image, container.is_copied));
    Append(argv, LayoutArguments(layout, order.image, container.is_copied));
    return argv;
  }

  RunEnding RunIn(const Container& container, Order order,
                  std::optional<RunObservation>& seen) const {
    ProcessSpec& spec = order.spec;
    spec.argv = {program_, "start", "--attach", container.name};
    spec.working_folder = order.folder;  // Podman leaves a file there on an OOM kill.
    if (!container.probing) return Attend(spec, container);

    spec.watch = {[] {}};
    if (container.is_copied) {
      CopyInto(program_, container.name, container.folders);
      if (order.plan.is_metered_from_start)
        spec.watch = container.probing->GateRelay(program_, container.name);
    }
    RunEnding ending = Attend(spec, container);
    if (!ending.engine_error.empty()) return ending;
    if (container.is_copied) CopyResults(program_, container.name, order.folder);
    seen = container.probing->TakeReport();
    if (!seen && ending.process.ending == ProcessResult::Ending::kExited && !ending.out_of_memory) {
      ending.engine_error =
          "stackproof's probe left no report in the container. The probe cannot start if the "
          "engine's machine has a different architecture from this one";
    }
    return ending;
  }

  RunEnding Attend(const ProcessSpec& spec, const Container& made) const {
    const std::string& container = made.name;
    const ProcessResult attached = RunProcess(spec);
    if (attached.ending == ProcessResult::Ending::kDeadline ||
        attached.ending == ProcessResult::Ending::kInterrupted) {
      // The probe needs a moment to report. Podman's rm would wait ten seconds first.
      RunCommand(made.probing ? Arguments{program_, "stop", "-t", "3", container}
                              : Arguments{program_, "kill", container});
      return {.process = attached};
    }
    // The client's own exit code cannot tell a workload's failure from the engine's.
    const CommandOutput state = RunCommand(
        {program_, "container", "inspect", "--format",
         "state: {{.State.Status}} {{.State.ExitCode}} {{.State.OOMKilled}} {{.State.Error}}",
         container});
    std::istringstream words(
        state.text.substr(std::min(state.text.find("state: "), state.text.size())));
    std::string label;
    std::string status;
    int code = 0;
    bool out_of_memory = false;
    words >> label >> status >> code >> std::boolalpha >> out_of_memory;
    if (!state.succeeded || !words || (status != "exited" && status != "stopped") ||
        (code == 0 && !attached.succeeded())) {
      return {.engine_error = "the container did not run to its end: " + state.text};
    }
    return {.process = {.code = code}, .out_of_memory = out_of_memory};
  }

  std::string name_;
  fs::path program_;
  const Settings& settings_;
  ImageBuilder builder_;
  EngineFacts facts_;
  ContainerCache cache_;
  mutable std::atomic<bool> must_copy_ = false;
};

}  // namespace

std::unique_ptr<Engine> MakeContainerEngine(const std::string& name, const Settings& settings) {
  const auto program = FindProgram(name);
  if (!program) {
    Fail("the engine {} is not installed; install it, or choose another with STACKPROOF_ENGINE",
         name);
  }

  return std::make_unique<ContainerEngine>(name, *program, settings);
}

}  // namespace stackproof
