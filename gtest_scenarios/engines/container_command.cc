#include "gtest_scenarios/engines/container_command.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "analysis/support/append.h"

namespace stackproof {
namespace {

std::vector<std::string> Identity(const RunPlan& plan, const EngineFacts& engine) {
  if (plan.requirements.privileged) {
    return {"--privileged", "--pid=host",
            "--volume",     "/sys/kernel/debug:/sys/kernel/debug:ro",
            "--volume",     "/sys/kernel/tracing:/sys/kernel/tracing:ro"};
  }
  // The run must be us outside the container, to write to its folder. Rootless Docker has only
  // its root for that.
  if (engine.is_rootless && !engine.is_podman) return {"--user", "0:0"};
  std::vector<std::string> arguments = {"--user", fmt::format("{}:{}", getuid(), getgid())};
  if (engine.is_rootless) arguments.emplace_back("--userns=keep-id");
  if (engine.remaps_users) arguments.emplace_back("--userns=host");
  return arguments;
}

void AppendVariables(std::vector<std::string>& argv, const Variables& variables) {
  for (const auto& [name, value] : variables)
    Append(argv, {"--env", fmt::format("{}={}", name, value)});
}

}  // namespace

// The command sees the same neighbours as on the host.
ContainerLayout LayOut(const RunPlan& plan, const Settings& settings, const fs::path& run_folder) {
  ContainerLayout layout = {.folders = {{run_folder, kDataMount, true}}};
  if (plan.command.empty() || plan.image_starts_it) return layout;
  const fs::path suite = settings.scenarios_folder();
  const fs::path catalogue = settings.catalogue.scenarios_folder();
  bool uses_catalogue = false;
  const auto place = [&](const fs::path& path) {
    if (std::ranges::mismatch(run_folder, path).in1 == run_folder.end())
      return (kDataMount / path.lexically_relative(run_folder)).string();
    const bool is_shipped =
        suite != catalogue && std::ranges::mismatch(catalogue, path).in1 == catalogue.end();
    uses_catalogue |= is_shipped;
    return (is_shipped ? kCatalogueMount / path.lexically_relative(catalogue)
                       : kScenariosMount / path.lexically_relative(suite))
        .string();
  };
  std::ranges::transform(plan.command, std::back_inserter(layout.command), place);
  for (const auto& [name, path] : plan.path_env) layout.paths[name] = place(path);
  layout.folders.push_back({suite, kScenariosMount});
  if (uses_catalogue) layout.folders.push_back({catalogue, kCatalogueMount});
  layout.works_in_run_folder = plan.working_folder.empty();
  return layout;
}

Cores PinnedCores() {
  const Cores cores = OwnCores();
  return std::cmp_less(cores.size(), sysconf(_SC_NPROCESSORS_ONLN)) ? cores : Cores();
}

std::vector<std::string> OptionsFor(const RunPlan& plan, const Settings& settings,
                                    const EngineFacts& engine) {
  std::vector<std::string> argv;
  // The kernel spares PID 1 every signal that it has no handler for, even one that should kill
  // it. A privileged run is among the host's processes.
  if (!plan.requirements.privileged) argv.emplace_back("--init");
  // We keep the output ourselves, within a limit. The engine's copy would have none.
  argv.emplace_back("--log-driver=none");
  // SELinux would keep the run from its mounts.
  if (engine.has_selinux) Append(argv, {"--security-opt", "label=disable"});
  Append(argv, Identity(plan, engine));
  // A daemon starts the container, so our own affinity does not reach it.
  if (const Cores cores = PinnedCores(); !cores.empty() && engine.can_pin && engine.is_near)
    Append(argv, {"--cpuset-cpus", fmt::to_string(fmt::join(cores, ","))});
  if (settings.network_host || !plan.network)
    argv.emplace_back(settings.network_host ? "--network=host" : "--network=none");
  if (const auto megabytes = plan.memory_mb) {
    const std::string limit = fmt::format("{}m", *megabytes);
    Append(argv, {"--memory", limit, "--memory-swap", limit});
  }
  AppendVariables(argv, {{"DATA_DIR", kDataMount}});
  AppendVariables(argv, plan.env);
  // The client takes these values from its own environment.
  for (const auto& [key, value] : plan.secret_env) Append(argv, {"--env", key});
  return argv;
}

std::vector<std::string> LayoutArguments(const ContainerLayout& layout, const Image& image,
                                         bool is_copied) {
  std::vector<std::string> argv;
  if (is_copied) {
    // As a mount would, it hides what the image has there, which must not pass for a result.
    argv = {"--mount", fmt::format("type=volume,target={},volume-nocopy", kDataMount)};
  } else {
    for (const SharedFolder& folder : layout.folders) Append(argv, MountArguments(folder));
  }
  AppendVariables(argv, layout.paths);
  if (layout.works_in_run_folder) Append(argv, {"--workdir", kDataMount});
  if (layout.command.empty()) {
    argv.push_back(image.id);
  } else {
    Append(argv, {"--entrypoint", layout.command.front(), image.id});
    argv.insert(argv.end(), layout.command.begin() + 1, layout.command.end());
  }
  return argv;
}

}  // namespace stackproof
