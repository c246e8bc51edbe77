// Docker and Podman, through their command lines.

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <random>
#include <sstream>
#include <utility>

#include "analysis/support/append.h"
#include "analysis/support/error.h"
#include "gtest_scenarios/engines/confinement.h"
#include "gtest_scenarios/engines/engine.h"
#include "gtest_scenarios/engines/engine_facts.h"
#include "gtest_scenarios/engines/image_builder.h"
#include "gtest_scenarios/plan/input_digest.h"
#include "gtest_scenarios/process/console.h"
#include "gtest_scenarios/process/cores.h"

namespace stackproof {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* kDataMount = "/app/data";
constexpr const char* kScenariosMount = "/app/scenarios";
constexpr const char* kCatalogueMount = "/app/catalogue";
constexpr const char* kCacheMount = "/app/stackproof-cache";

// --volume cannot take a colon in a path. --mount can, as CSV.
Arguments Mount(const fs::path& source, std::string_view target, bool writable) {
  const std::string path = source.string();
  if (path.find(':') == std::string::npos) {
    return {"--volume", fmt::format("{}:{}:{}", path, target, writable ? "rw" : "ro")};
  }
  std::string quoted;
  for (const char c : path) quoted.append(c == '"' ? 2 : 1, c);
  return {"--mount", fmt::format("type=bind,\"source={}\",target={}{}", quoted, target,
                                 writable ? "" : ",readonly")};
}

class ContainerEngine final : public Engine {
 public:
  ContainerEngine(std::string name, fs::path program, const Settings& settings)
      : name_(std::move(name)),
        program_(std::move(program)),
        settings_(settings),
        builder_(program_, settings),
        facts_(AskEngine(program_)) {}

  std::string name() const override { return name_; }
  bool uses_images() const override { return true; }

  std::string Refusal(const RunPlan& plan) const override {
    if (!plan.dockerfile.empty()) return "";
    return name_ +
           " needs a Dockerfile, and this scenario has only `run`; it takes the host engine";
  }

  Image Build(const RunPlan& plan) override { return builder_.Build(plan); }

 private:
  RunEnding Start(const RunPlan& plan, const Image& image, const fs::path& folder,
                  ProcessSpec spec) const override {
    std::random_device random;
    const std::string container = fmt::format("stackproof-{:08x}{:08x}", random(), random());
    // Not --rm, which would discard the record of an OOM kill.
    const Arguments remove = {program_, "rm", "--force", "--volumes", container};
    const Confinement confinement(plan, settings_);
    const CommandOutput created = RunCommand(
        CreateCommand(plan, image, folder, container, confinement), 300, plan.secret_env);
    RunEnding ending = {.engine_error = "cannot create the container: " + created.text};
    if (created.succeeded) {
      try {
        spec.argv = {program_, "start", "--attach", container};
        spec.working_folder = folder;  // Podman leaves a file there on an OOM kill.
        spec.cleanup_if_killed = remove;
        ending = Attend(spec, container);
      } catch (const InputError& error) {
        ending.engine_error = error.what();
      }
    }
    const CommandOutput removed = RunCommand(remove);
    if (created.succeeded && !removed.succeeded) {
      Say(fmt::format("container {} could not be removed: {}", container, removed.text));
    }
    return ending;
  }

  RunEnding Attend(const ProcessSpec& spec, const std::string& container) const {
    const ProcessResult attached = RunProcess(spec);
    if (attached.ending == ProcessResult::Ending::kDeadline ||
        attached.ending == ProcessResult::Ending::kInterrupted) {
      RunCommand({program_, "kill", container});  // Podman's rm would wait ten seconds first.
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

  Arguments Identity(const RunPlan& plan) const {
    if (plan.requirements.privileged) {
      return {"--privileged", "--pid=host",
              "--volume",     "/sys/kernel/debug:/sys/kernel/debug:ro",
              "--volume",     "/sys/kernel/tracing:/sys/kernel/tracing:ro"};
    }
    // The run must be us outside the container, to write to its folder. Rootless Docker has only
    // its root for that.
    if (facts_.is_rootless && !facts_.is_podman) return {"--user", "0:0"};
    Arguments arguments = {"--user", fmt::format("{}:{}", getuid(), getgid())};
    if (facts_.is_rootless) arguments.emplace_back("--userns=keep-id");
    if (facts_.remaps_users) arguments.emplace_back("--userns=host");
    return arguments;
  }

  // A daemon starts the container, so our own affinity does not reach it.
  Arguments Pinning() const {
    const Cores cores = OwnCores();
    const bool is_pinned = std::cmp_less(cores.size(), sysconf(_SC_NPROCESSORS_ONLN));
    if (!is_pinned || !facts_.can_pin) return {};
    return {"--cpuset-cpus", fmt::to_string(fmt::join(cores, ","))};
  }

  // The last of the arguments, the image among them. The command sees the same neighbours as on the
  // host.
  Arguments CommandArguments(const RunPlan& plan, const Image& image,
                             const fs::path& folder) const {
    if (plan.command.empty() || plan.image_starts_it) return {image.id};
    const fs::path suite = settings_.scenarios_folder();
    const fs::path catalogue = settings_.catalogue.scenarios_folder();
    bool uses_catalogue = false;
    const auto place = [&](const fs::path& path) {
      if (std::ranges::mismatch(folder, path).in1 == folder.end())
        return (kDataMount / path.lexically_relative(folder)).string();
      const bool is_shipped =
          suite != catalogue && std::ranges::mismatch(catalogue, path).in1 == catalogue.end();
      uses_catalogue |= is_shipped;
      return (is_shipped ? kCatalogueMount / path.lexically_relative(catalogue)
                         : kScenariosMount / path.lexically_relative(suite))
          .string();
    };
    Arguments command = {"--entrypoint", place(plan.command.front()), image.id};
    std::transform(plan.command.begin() + 1, plan.command.end(), std::back_inserter(command),
                   place);
    Arguments argv = Mount(suite, kScenariosMount, false);
    for (const auto& [name, path] : plan.path_env)
      Append(argv, {"--env", fmt::format("{}={}", name, place(path))});
    if (uses_catalogue) Append(argv, Mount(catalogue, kCatalogueMount, false));
    if (plan.working_folder.empty()) Append(argv, {"--workdir", kDataMount});
    Append(argv, command);
    return argv;
  }

  // Beside its image, a build can read only the mounts and its variables. So it is kept in a folder
  // that stands for all of those. Empty if there can be none.
  fs::path BuildsFolder(const RunPlan& plan) const {
    std::call_once(has_read_mounts_, [&] {
      try {
        InputDigest mounts;
        mounts.AddFiles(settings_.scenarios_folder());
        if (!settings_.catalogue.root.empty())
          mounts.AddFiles(settings_.catalogue.scenarios_folder());
        mounts_ = mounts.Hex();
      } catch (const InputError&) {
        mounts_.clear();
      }
    });
    if (mounts_.empty() || !MakeCacheFolder(settings_)) return {};
    InputDigest inputs;
    inputs.Add(fmt::format("{} {}", mounts_, getuid()));
    inputs.Add(fmt::format("{} {}", plan.build_env, plan.secret_env));
    fs::path folder = settings_.builds_folder() / inputs.Hex();
    std::error_code error;
    fs::create_directory(folder, error);
    return error ? fs::path() : folder;
  }

  Arguments CreateCommand(const RunPlan& plan, const Image& image, const fs::path& folder,
                          const std::string& container, const Confinement& confinement) const {
    const bool is_privileged = plan.requirements.privileged;
    Arguments argv = {program_,  "create",  "--name",
                      container, "--label", "stackproof.run=" + folder.filename().string()};
    Append(argv, confinement.arguments());
    // The kernel spares PID 1 every signal that it has no handler for, even one that should kill
    // it. A privileged run is among the host's processes.
    if (!is_privileged) argv.emplace_back("--init");
    // We keep the output ourselves, within a limit. The engine's copy would have none.
    argv.emplace_back("--log-driver=none");
    // SELinux would keep the run from its mounts.
    if (facts_.has_selinux) Append(argv, {"--security-opt", "label=disable"});
    Append(argv, Identity(plan));
    Append(argv, Pinning());
    Append(argv, Mount(folder, kDataMount, true));
    // What root left there could not be removed.
    if (const fs::path builds = is_privileged ? fs::path() : BuildsFolder(plan); !builds.empty()) {
      Append(argv, Mount(builds, kCacheMount, true));
      Append(argv, {"--env", fmt::format("STACKPROOF_CACHE={}", kCacheMount), "--env",
                    "STACKPROOF_IMAGE_ID=" + image.id});
    }
    if (settings_.network_host || !plan.network) {
      argv.emplace_back(settings_.network_host ? "--network=host" : "--network=none");
    }
    if (const auto megabytes = plan.memory_mb) {
      const std::string limit = fmt::format("{}m", *megabytes);
      Append(argv, {"--memory", limit, "--memory-swap", limit});
    }
    Append(argv, {"--env", fmt::format("DATA_DIR={}", kDataMount)});
    for (const auto& [key, value] : plan.env) {
      Append(argv, {"--env", fmt::format("{}={}", key, value)});
    }
    // The client takes these values from its own environment.
    for (const auto& [key, value] : plan.secret_env) Append(argv, {"--env", key});
    Append(argv, CommandArguments(plan, image, folder));
    return argv;
  }

  std::string name_;
  fs::path program_;
  const Settings& settings_;
  ImageBuilder builder_;
  EngineFacts facts_;
  mutable std::once_flag has_read_mounts_;
  mutable std::string mounts_;  // A digest. Empty if one of their files cannot be read.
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
